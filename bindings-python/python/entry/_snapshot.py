"""A frozen view of a journal."""

import datetime as dt
import json
from pathlib import Path

from ._caller import Answer
from ._native import Frozen
from ._operations import SnapshotOperations


class Snapshot(SnapshotOperations):
    """A journal as it was when `Journal.snapshot` was called. That moment is its "now"."""

    def __init__(self, frozen: Frozen, root: Path) -> None:
        self._frozen = frozen
        self._root = root

    @property
    def taken_at(self) -> dt.datetime:
        return self._frozen.taken_at

    def _call(
        self,
        answer: type[Answer],
        operation: str,
        required: dict[str, object],
        optional: dict[str, object],
    ) -> Answer:
        found: Answer | None = self._frozen.shortcut(operation, required, optional)
        return super()._call(answer, operation, required, optional) if found is None else found

    def _send(self, answer: type[Answer], operation: str, request: str) -> Answer:
        found: Answer | str = self._frozen.call(operation, request)
        return answer(json.loads(found)) if isinstance(found, str) else found

    def __repr__(self) -> str:
        return f"<Snapshot of {str(self._root)!r} at {self.taken_at.isoformat()}>"

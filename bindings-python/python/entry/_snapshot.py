"""A frozen view of a journal."""

import datetime as dt
import json
from pathlib import Path

from ._caller import Answer
from ._native import Frozen
from ._operations import SnapshotOperations
from ._record import instant


class Snapshot(SnapshotOperations):
    """A journal as it was when `Journal.snapshot` was called. That moment is its "now"."""

    def __init__(self, frozen: Frozen, root: Path) -> None:
        self._frozen = frozen
        self._root = root

    @property
    def taken_at(self) -> dt.datetime:
        return instant(self._frozen.taken_at)

    def _send(self, answer: type[Answer], operation: str, request: str) -> Answer:
        return answer(json.loads(self._frozen.call(operation, request)))

    def __repr__(self) -> str:
        return f"<Snapshot of {str(self._root)!r} at {self.taken_at.isoformat()}>"

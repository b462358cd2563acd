"""A frozen view of a journal."""

import datetime as dt
from pathlib import Path

from ._native import Frozen
from ._operations import SnapshotOperations
from ._record import instant


class Snapshot(SnapshotOperations):
    """A journal as it was when `Journal.snapshot` was called. That moment is its "now"."""

    _core: Frozen

    def __init__(self, frozen: Frozen, root: Path) -> None:
        self._core = frozen
        self._root = root

    @property
    def taken_at(self) -> dt.datetime:
        return instant(self._core.taken_at)

    def __repr__(self) -> str:
        return f"<Snapshot of {str(self._root)!r} at {self.taken_at.isoformat()}>"

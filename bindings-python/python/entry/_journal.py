"""A journal on disk."""

import json
from pathlib import Path

from ._caller import Answer, PathText
from ._native import Engine
from ._operations import Operations
from ._snapshot import Snapshot


class Journal(Operations):
    """A project's journal. Threads may share one, and its calls release the GIL."""

    def __init__(self, root: PathText = ".", *, bare: bool = False) -> None:
        """Find the journal from `root` upward, as `entry -C` does.

        :param bare: Read the folder itself as the journal, with no configuration (`--journal`)
        """
        self._engine = Engine(root, bare)
        self._root = self._engine.root

    @property
    def root(self) -> Path:
        """The folder from which the paths in answers count."""
        return self._root

    def snapshot(self) -> Snapshot:
        """Take a frozen view in memory, for many fast reads that can do without later writes."""
        snapshot = Snapshot(self._engine.snapshot(), self._root)
        return snapshot if self._present is None else snapshot.as_of(self._present)

    def _send(self, answer: type[Answer], operation: str, request: str) -> Answer:
        return answer(json.loads(self._engine.call(operation, request)))

    def __repr__(self) -> str:
        return f"Journal({str(self.root)!r})"

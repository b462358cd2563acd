"""A journal on disk."""

from pathlib import Path

from ._caller import PathText
from ._native import Engine
from ._operations import Operations


class Journal(Operations):
    """A project's journal. Threads may share one, and its calls release the GIL."""

    def __init__(self, root: PathText = ".", *, bare: bool = False) -> None:
        """Find the journal from `root` upward, as `entry -C` does.

        :param bare: Read the folder itself as the journal, with no configuration (`--journal`)
        """
        self._engine = Engine(root, bare)

    @property
    def root(self) -> Path:
        """The folder from which the paths in answers count."""
        return self._engine.root

    def __repr__(self) -> str:
        return f"Journal({str(self.root)!r})"

"""Memory with a sense of time for AI agents, kept as plain files in git."""

from . import answers, errors
from ._caller import Json, When
from ._error import EntryError
from ._journal import Journal
from ._native import version as _version
from ._record import Record
from ._snapshot import Snapshot
from ._tool import Tool

__version__ = _version
__all__ = [
    "EntryError",
    "Journal",
    "Json",
    "Record",
    "Snapshot",
    "Tool",
    "When",
    "answers",
    "errors",
]

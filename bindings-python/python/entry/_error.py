"""The base of the exceptions."""

import json
from typing import ClassVar


class EntryError(Exception):
    """What every operation raises. `entry.errors` has a subclass for each code."""

    code: ClassVar[str]
    """What went wrong, as a name that programs can rely on."""

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message, hint)
        self.message = message
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.message}\nhint: {self.hint}" if self.hint else self.message

    def to_dict(self) -> dict[str, str | None]:
        """The `error` object of the command's JSON."""
        return {"code": self.code, "message": self.message, "hint": self.hint}


def from_json(text: str) -> EntryError:
    """The exception for an error of the core."""
    error = json.loads(text)
    kind = next(kind for kind in EntryError.__subclasses__() if kind.code == error["code"])
    return kind(error["message"], error["hint"])

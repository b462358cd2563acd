"""Turns a method's arguments into a request, and the core's answer into an object."""

import copy
import datetime as dt
import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TypeAlias, TypeVar

from ._native import Engine, Frozen
from ._record import Record
from .answers import Audit, Review
from .errors import UsageError

When: TypeAlias = dt.datetime | dt.date | str
"""A time. A naive `datetime` is in the journal's zone. Text may be `yesterday`, `3d`, `build-7`."""

PathText: TypeAlias = str | os.PathLike[str]

Json: TypeAlias = bool | int | float | str | Sequence["Json"] | Mapping[str, "Json"] | None

Answer = TypeVar("Answer", bound=Record)
Seen = TypeVar("Seen", bound="Caller")


class Caller:
    _core: Engine | Frozen
    _root: Path
    _present: When | None = None

    def as_of(self: Seen, time: When) -> Seen:
        """The same journal with its present at a time, for a backtest. It can only be asked."""
        seen = copy.copy(self)
        seen._present = time
        return seen

    def _call(
        self,
        answer: type[Answer],
        operation: str,
        required: dict[str, object],
        optional: dict[str, object],
    ) -> Answer:
        if self._present is not None:
            required.pop("as_of", None)
            optional["as_of"] = self._present
        if "judge" in optional and (judge := optional.pop("judge")) is not None:
            given = {name: value for name, value in optional.items() if value is not None}
            return self._judged(answer, operation, required | given, judge)
        found: Answer = self._core.call(answer._shape, operation, required, optional, self._encode)
        return found

    def _encode(self, operation: str, value: object) -> str:
        try:
            # The same text as the other frontends send, since a fact's value is kept as it comes.
            text = json.dumps(
                value,
                default=self._plain,
                ensure_ascii=False,
                allow_nan=False,
                separators=(",", ":"),
            )
            text.encode()  # Refuses half a surrogate pair.
        except (TypeError, ValueError) as cause:
            raise UsageError(f"{operation}: {cause}") from None
        return text

    def _judged(
        self, answer: type[Answer], operation: str, fields: dict[str, object], judge: object
    ) -> Answer:
        if not callable(judge):
            raise UsageError(f"{operation}: `judge` must be a function from a prompt to a reply")
        asking = fields | {"prompt": True}
        if operation == "audit":
            question = self._call(Audit, operation, asking, {}).question
        else:
            question = self._call(Review, operation, asking, {}).question
        if question is None:
            return self._call(answer, operation, fields, {})
        name = getattr(judge, "__name__", type(judge).__name__)
        reply: dict[str, object] = {
            "reply": judge(question.prompt),
            "asked": list(question.asked),
            "name": name,
        }
        if operation == "audit":
            return self._call(answer, operation, fields | reply, {})
        return self._call(answer, "record_verdicts", reply, {})

    def _plain(self, value: object) -> object:
        if isinstance(value, dt.date):
            return value.isoformat()
        if isinstance(value, os.PathLike):
            return self._from_root(Path(value))
        if isinstance(value, Mapping):
            return dict(value)
        raise TypeError(f"JSON cannot hold a value of type {type(value).__name__}")

    def _from_root(self, path: Path) -> str:
        """Answers give paths from the root, so a relative one is taken to count from there too."""
        root = self._root
        if path.is_absolute() and path.resolve().is_relative_to(root):
            path = path.resolve().relative_to(root)
        return path.as_posix()

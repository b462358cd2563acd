"""The base of the answers, which are plain objects that the core fills."""

import copy
import datetime as dt
import sys
import typing
from typing import Any, ClassVar

from ._native import Shape

_ITEMS_IN_REPR = 10

if sys.version_info >= (3, 11):
    instant = dt.datetime.fromisoformat
else:

    def instant(text: str) -> dt.datetime:
        return dt.datetime.fromisoformat(text.replace("Z", "+00:00"))


def _shape_of(annotation: Any) -> Shape:
    arguments = typing.get_args(annotation)
    if type(None) in arguments:
        return _shape_of(arguments[0])
    if typing.get_origin(annotation) is list:
        return Shape.list_of(_shape_of(arguments[0]))
    if annotation is dt.datetime:
        return Shape.time(instant)
    if annotation is dt.date:
        return Shape.time(dt.date.fromisoformat)
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return annotation._shape
    return Shape.json() if annotation is Any else Shape.plain()


def _as_json(value: object) -> object:
    if isinstance(value, Record):
        return value.to_dict()
    if isinstance(value, list):
        return [_as_json(item) for item in value]
    if isinstance(value, dt.datetime):
        return value.replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"
    return value.isoformat() if isinstance(value, dt.date) else copy.deepcopy(value)


def _brief(value: object) -> str:
    if isinstance(value, dt.date):
        return value.isoformat()
    if isinstance(value, list) and len(value) > _ITEMS_IN_REPR:
        return f"{repr(value[:_ITEMS_IN_REPR])[:-1]}, ... {len(value) - _ITEMS_IN_REPR} more]"
    return repr(value)


class Record:
    """An answer or a part of one. Its attributes are the fields of the command's JSON."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]] = ()
    _shape: ClassVar[Shape]

    def __init_subclass__(cls) -> None:
        fields = cls.__annotations__
        cls._fields = tuple(fields)
        shapes = [(name.removesuffix("_"), name, _shape_of(of)) for name, of in fields.items()]
        cls._shape = Shape.record(cls, shapes)

    def _values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def to_dict(self) -> dict[str, Any]:
        """Exactly what the command prints with `--json`."""
        return {name.removesuffix("_"): _as_json(value) for name, value in self._values().items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._values() == other._values()

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (), (None, self._values())

    def __repr__(self) -> str:
        fields = (f"{name}={_brief(value)}" for name, value in self._values().items())
        return f"{type(self).__name__}({', '.join(fields)})"

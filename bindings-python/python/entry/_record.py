"""The base of the answers. A field is converted from JSON when it is first read."""

import copy
import datetime as dt
import typing
from collections.abc import Callable
from typing import Any, ClassVar

Convert = Callable[[Any], Any]

_ITEMS_IN_REPR = 10


def instant(text: str) -> dt.datetime:
    # Python 3.10 does not read the `Z`.
    return dt.datetime.fromisoformat(text.replace("Z", "+00:00"))


def _converter(annotation: Any) -> Convert:
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if type(None) in arguments:
        return _converter(arguments[0])
    if origin is list:
        item = _converter(arguments[0])
        return lambda items: [None if each is None else item(each) for each in items]
    if origin is dict:
        value = _converter(arguments[1])
        return lambda items: {key: value(each) for key, each in items.items()}
    if annotation is dt.datetime:
        return instant
    if annotation is dt.date:
        return dt.date.fromisoformat
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return annotation
    return copy.deepcopy if annotation is Any else lambda plain: plain


class _Field:
    def __init__(self, name: str, annotation: Any) -> None:
        self.name = name
        self.key = name.removesuffix("_")
        self.convert = _converter(annotation)

    def __get__(self, record: "Record | None", owner: type) -> Any:
        if record is None:
            return self
        plain = record._json.get(self.key)
        value = record.__dict__[self.name] = None if plain is None else self.convert(plain)
        return value


def _brief(value: object) -> str:
    if isinstance(value, dt.date):
        return value.isoformat()
    if isinstance(value, list) and len(value) > _ITEMS_IN_REPR:
        return f"{repr(value[:_ITEMS_IN_REPR])[:-1]}, ... {len(value) - _ITEMS_IN_REPR} more]"
    return repr(value)


class Record:
    """An answer or a part of one. Its attributes are the fields of the command's JSON."""

    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        cls._fields += tuple(cls.__annotations__)
        for name, annotation in cls.__annotations__.items():
            setattr(cls, name, _Field(name, annotation))

    def __init__(self, json: dict[str, Any]) -> None:
        self._json = json

    def to_dict(self) -> dict[str, Any]:
        """Exactly what the command prints with `--json`."""
        return copy.deepcopy(self._json)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._json == other._json

    def __reduce__(self) -> tuple[type["Record"], tuple[dict[str, Any]]]:
        return type(self), (self._json,)

    def __repr__(self) -> str:
        fields = (f"{name}={_brief(getattr(self, name))}" for name in self._fields)
        return f"{type(self).__name__}({', '.join(fields)})"

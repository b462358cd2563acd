from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any

version: str

class Shape:
    @staticmethod
    def plain() -> Shape: ...
    @staticmethod
    def json() -> Shape: ...
    @staticmethod
    def time(read: Callable[[str], object]) -> Shape: ...
    @staticmethod
    def list_of(item: Shape) -> Shape: ...
    @staticmethod
    def record(class_: type, fields: list[tuple[str, str, Shape]], /) -> Shape: ...

class Engine:
    def __new__(cls, folder: str | PathLike[str], bare: bool) -> Engine: ...
    @property
    def root(self) -> Path: ...
    def call(
        self,
        shape: Shape,
        operation: str,
        required: dict[str, object],
        optional: dict[str, object],
        encode: Callable[[str, object], str],
    ) -> Any: ...
    def snapshot(self) -> Frozen: ...

class Frozen:
    @property
    def taken_at(self) -> str: ...
    def call(
        self,
        shape: Shape,
        operation: str,
        required: dict[str, object],
        optional: dict[str, object],
        encode: Callable[[str, object], str],
    ) -> Any: ...

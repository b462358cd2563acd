from os import PathLike
from pathlib import Path

version: str

class Engine:
    def __new__(cls, folder: str | PathLike[str], bare: bool) -> Engine: ...
    @property
    def root(self) -> Path: ...
    def call(self, operation: str, request: str) -> str: ...

"""Reads labelled journals, in the format that docs/matching.md describes."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
FOLDS = 5


@dataclass
class Author:
    name: str
    labels: list[dict[str, Any]]
    # The files in which every follow-up is labelled.
    complete: set[str]


def authors_in(folders: list[Path]) -> Iterator[Author]:
    for folder in folders:
        listing = folder / "sources.json"
        sources = json.loads(listing.read_bytes()) if listing.exists() else {}
        for file in sorted(folder.glob("*.jsonl")):
            labels = [json.loads(line) for line in file.read_bytes().splitlines()]
            yield Author(file.stem, labels, set(sources.get(file.stem, [])))


def fold_of(author: str) -> int:
    """Authors are left out whole, so that a figure says how a stranger's journal would do."""
    return zlib.crc32(author.encode()) % FOLDS

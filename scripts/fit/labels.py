"""Reads labelled journals, in the format that docs/matching.md describes."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PRACTICE = ROOT / "scripts/fit/data/practice"
# In a file of practice entries: what parts two of them, and what ends a follow-up.
PARTING, MARK = "\n=====\n", " @@"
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


def practice_authors(journals: Path) -> Iterator[Author]:
    """Writes each file of practice entries to a folder as a journal, without its marks."""
    for file in sorted(PRACTICE.glob("*.txt")):
        author = Author(f"practice-{file.stem}", [], set())
        (journals / author.name).mkdir()
        for number, entry in enumerate(file.read_text(encoding="utf-8").split(PARTING)):
            path = f"{number}.md"
            (journals / author.name / path).write_text(entry.replace(MARK, ""), encoding="utf-8")
            author.complete.add(path)
            author.labels += [
                {"path": path, "line": line, "end_line": line, "label": "task"}
                for line, text in enumerate(entry.split("\n"), 1)
                if MARK in text
            ]
        yield author


def fold_of(author: str) -> int:
    """Authors are left out whole, so that a figure says how a stranger's journal would do."""
    return zlib.crc32(author.encode()) % FOLDS

#!/usr/bin/env python3
"""How often three words of an entry put it in the top five, for `entry search` and SQLite FTS5.

Usage: bench/search_recall.py ENTRY_BINARY JOURNAL_FOLDER...

Exits 1 if, over all the journals, entry finds fewer than some FTS5 set-up for some choice of words.
"""

import argparse
import json
import math
import random
import re
import sqlite3
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

TOP = 5
WORDS = 3
Search = Callable[[list[str]], list[str]]


def entry(binary: str, journal: Path, *arguments: str) -> Any:
    command = [binary, "--journal", str(journal), "--json", *arguments]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout)


def entry_search(binary: str, journal: Path) -> Search:
    def search(words: list[str]) -> list[str]:
        hits = entry(binary, journal, "search", " ".join(words), "--limit", str(TOP))["hits"]
        return [hit["path"] for hit in hits]

    return search


def fts5_search(texts: dict[str, str], tokenizer: str, operator: str) -> Search:
    db = sqlite3.connect(":memory:")
    db.execute(f"CREATE VIRTUAL TABLE e USING fts5(path UNINDEXED, text, tokenize='{tokenizer}')")
    db.executemany("INSERT INTO e VALUES (?, ?)", texts.items())

    def search(words: list[str]) -> list[str]:
        query = f" {operator} ".join(f'"{word}"' for word in words)
        rows = db.execute("SELECT path FROM e WHERE e MATCH ? ORDER BY rank LIMIT ?", (query, TOP))
        return [path for (path,) in rows]

    return search


def queries(texts: dict[str, str], seed: int) -> Iterator[tuple[str, str, list[str]]]:
    """For each entry and each way of choosing words: that way, the entry's path and the words."""
    rng = random.Random(seed)
    counts = {
        path: Counter(re.findall(r"\b[a-z]{4,}\b", text.lower())) for path, text in texts.items()
    }
    spread = Counter(word for words in counts.values() for word in words)
    for path, words in counts.items():
        shuffled = rng.sample(sorted(words), len(words))
        weight = {word: words[word] * math.log(len(texts) / spread[word]) for word in words}
        choices = {
            "highest tf-idf": sorted(shuffled, key=weight.__getitem__, reverse=True),
            "rarest": sorted(shuffled, key=spread.__getitem__),
            "random, in under 20% of entries": [w for w in shuffled if spread[w] < len(texts) / 5],
        }
        for choice, chosen in choices.items():
            if len(chosen) >= WORDS:
                yield choice, path, chosen[:WORDS]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("journals", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()

    asked: Counter[str] = Counter()
    found: Counter[tuple[str, str]] = Counter()
    for journal in options.journals:
        paths = [listed["path"] for listed in entry(options.binary, journal, "list")["entries"]]
        texts = {path: (journal / path).read_text("utf-8", "ignore") for path in sorted(paths)}
        engines = {"entry": entry_search(options.binary, journal)} | {
            f"FTS5 {tokenizer} {operator}": fts5_search(texts, tokenizer, operator)
            for tokenizer in ("unicode61", "porter")
            for operator in ("OR", "AND")
        }
        for choice, path, words in queries(texts, options.seed):
            asked[choice] += 1
            for name, search in engines.items():
                found[choice, name] += path in search(words)

    print(f"| Words | Queries | {' | '.join(engines)} |\n|{'---|' * (len(engines) + 2)}")
    for choice, count in asked.items():
        cells = " | ".join(str(found[choice, name]) for name in engines)
        print(f"| {choice} | {count} | {cells} |")
    return int(any(count > found[choice, "entry"] for (choice, _), count in found.items()))


if __name__ == "__main__":
    sys.exit(main())

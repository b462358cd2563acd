"""The same data in SQLite, set up as someone who knows SQLite would."""

import sqlite3
import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

from inputs import fact_rows

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
FOREVER = 2**62
Row = tuple[str, object, datetime, datetime | None, datetime]

# The table is append-only like the ledger: the latest row that covers the time wins.
HOLDS = "recorded_at <= :known_at AND valid_from <= :at AND :at < valid_to"
COLUMNS = "key, value, valid_from, valid_to"
GET = f"SELECT {COLUMNS}, recorded_at FROM facts WHERE key = :key AND {HOLDS} ORDER BY recorded_at DESC LIMIT 1"
LIST = f"SELECT {COLUMNS}, max(recorded_at) FROM facts WHERE {HOLDS} GROUP BY key"
SEARCH = "SELECT path, rank FROM entries WHERE entries MATCH ? ORDER BY rank LIMIT 10"


def micros(instant: datetime) -> int:
    return (instant - EPOCH) // timedelta(microseconds=1)


def bind(key: str, at: datetime, known_at: datetime) -> dict[str, object]:
    return {"key": key, "at": micros(at), "known_at": micros(known_at)}


def with_times(key: str, value: str, start: int, end: int, stamp: int) -> Row:
    instant, utc = datetime.fromtimestamp, timezone.utc
    until = None if end == FOREVER else instant(end / 1e6, utc)
    return key, value, instant(start / 1e6, utc), until, instant(stamp / 1e6, utc)


def build_facts(path: Path, records: int, keys: int) -> None:
    rows = (
        (key, value, micros(start), micros(end) if end else FOREVER, micros(stamp))
        for key, value, start, end, stamp in fact_rows(records, keys)
    )
    with sqlite3.connect(path) as database:
        database.execute(
            "CREATE TABLE facts (key TEXT, value TEXT, valid_from INT, valid_to INT, recorded_at INT,"
            " PRIMARY KEY (key, recorded_at)) WITHOUT ROWID"
        )
        database.executemany("INSERT INTO facts VALUES (?, ?, ?, ?, ?)", rows)


def build_search(path: Path, project: Path) -> float:
    """Indexes a project's entries with FTS5, and gives the seconds that took."""
    path.unlink(missing_ok=True)
    started = time.perf_counter()
    files = ((str(file), file.read_text()) for file in (project / "entries").rglob("*.md"))
    with sqlite3.connect(path) as database:
        columns = "path UNINDEXED, body, tokenize = 'porter unicode61'"
        database.execute(f"CREATE VIRTUAL TABLE entries USING fts5({columns})")
        database.executemany("INSERT INTO entries VALUES (?, ?)", files)
    return time.perf_counter() - started

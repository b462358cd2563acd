"""Seeded journals and ledgers of any size."""

import json
import random
import shutil
import subprocess
from collections.abc import Callable, Iterator, Mapping
from dataclasses import astuple, dataclass
from datetime import datetime, timedelta, timezone
from itertools import accumulate
from pathlib import Path

from blake3 import blake3
from timing import settle

VERBS = ["Add", "Fix", "Remove", "Review", "Test", "Deploy", "Document", "Measure", "Migrate"]
GLUE = [
    "the",
    "of",
    "to",
    "and",
    "a",
    "in",
    "is",
    "that",
    "for",
    "it",
    "with",
    "on",
    "as",
    "was",
    "this",
    "by",
    "from",
    "not",
    "after",
    "when",
]
SYLLABLES = [c + v for c in "bcdfghjklmnprstvwz" for v in ["a", "e", "i", "o", "u", "ar", "en"]]
FIRST_FACT_DAY = datetime(2020, 1, 1, tzinfo=timezone.utc)

FactRow = tuple[str, str, datetime, datetime | None, datetime]


class Prose:
    """Words whose frequencies follow Zipf's law, as those of real text do."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        made = ("".join(self.random.choices(SYLLABLES, k=2 + n % 3)) for n in range(60_000))
        self.vocabulary = GLUE + list(dict.fromkeys(made))
        self.weights = list(accumulate(1 / rank for rank in range(3, len(self.vocabulary) + 3)))

    def words(self, count: int) -> str:
        return " ".join(self.random.choices(self.vocabulary, cum_weights=self.weights, k=count))

    def paragraph(self, sentences: int) -> str:
        lengths = (self.random.randint(8, 18) for _ in range(sentences))
        return " ".join(self.words(length).capitalize() + "." for length in lengths)


@dataclass(frozen=True)
class Shape:
    entries: int
    per_day: int = 50
    flat: bool = False
    #: Whether entries give a time of day. Without one, git has to order them.
    timed: bool = True
    #: The share of entries of kind `analysis`, whose follow-ups last 30 days.
    analysis: float = 0.0
    seed: int = 1


def entries(shape: Shape) -> Iterator[tuple[datetime, str, str]]:
    """Entries of about 2 kB, the last an hour old. Each leaves two tasks and may finish some."""
    prose, tasks = Prose(shape.seed), list[tuple[str, str]]()
    chance = prose.random
    last = datetime.now(timezone.utc).replace(microsecond=0) - timedelta(hours=1)
    for number in range(shape.entries):
        time = last - timedelta(days=1) * (shape.entries - 1 - number) / shape.per_day
        title = prose.words(4)
        finished = [tasks.pop(chance.randrange(len(tasks))) for _ in range(len(tasks) // 12)]
        new = [(chance.choice(VERBS), prose.words(7)) for _ in range(2)]
        tasks = (tasks + new)[-23:]
        lines = [
            *(["---", "kind: analysis", "---"] if chance.random() < shape.analysis else []),
            f"# {title.capitalize()}\n\n**Date:** {time:%Y-%m-%d}",
            f"**Time:** {time:%H:%M:%S} +00:00\n" if shape.timed else "",
            f"## Summary\n\n{prose.paragraph(5)}\n\n## Done\n",
            *(f"- {verb.rstrip('e')}ed {thing}" for verb, thing in finished),
            f"\n## Details\n\n{prose.paragraph(8)}\n\n{prose.paragraph(7)}\n\n## Next\n",
            *(f"- {verb} {thing}" for verb, thing in new),
        ]
        name = f"{title.replace(' ', '-')}-{number:x}x.md"
        folder = f"{time:%Y-%m-%d}-" if shape.flat else f"{time:%Y/%m/%d}/"
        yield time, f"entries/{folder}{name}", "\n".join(lines) + "\n"


def git(project: Path, *arguments: str, stdin: bytes | None = None) -> None:
    subprocess.run(["git", *arguments], cwd=project, input=stdin, check=True)


def write_journal(project: Path, shape: Shape, commits: int) -> None:
    """A git repository whose history has that many commits, each with its line in the reflog."""
    project.mkdir(parents=True)
    git(project, "init", "--quiet", "--initial-branch=main")
    stream, changes, times = list[bytes](), list[bytes](), list[int]()

    def add(path: str, text: str) -> None:
        changes.append(f"M 644 inline {path}\ndata {len(text)}\n{text}\n".encode())

    add("entry.toml", 'timezone = "UTC"\n')
    for number, (time, path, text) in enumerate(entries(shape), 1):
        add(path, text)
        if number * commits >= (len(times) + 1) * shape.entries:
            times.append(int(time.timestamp()))
            header = (
                f"commit refs/heads/main\ncommitter bench <bench@example.com> {times[-1]} +0000"
            )
            stream += [f"{header}\ndata 0\n".encode(), *changes]
            changes.clear()
    git(project, "fast-import", "--quiet", stdin=b"".join(stream))
    git(project, "reset", "--quiet", "--hard")
    ids = subprocess.check_output(["git", "rev-list", "--reverse", "main"], cwd=project, text=True)
    steps = zip(["0" * 40, *ids.split()], ids.split(), times, strict=False)
    log = "".join(f"{a} {b} bench <bench@example.com> {t} +0000\tcommit\n" for a, b, t in steps)
    for name in ["HEAD", "refs/heads/main"]:
        (project / ".git/logs" / name).write_text(log)


def fact_key(number: int) -> str:
    return f"service-{number % 997}.metric-{number}"


def fact_rows(records: int, keys: int, seed: int = 1) -> Iterator[FactRow]:
    """Key, value, valid range and stamp, in stamp order. A fifth of them correct the past."""
    chance = random.Random(seed)
    for number in range(records):
        stamp = FIRST_FACT_DAY + timedelta(days=1500 * number / records)
        start, end = stamp, None
        if chance.random() < 0.2:
            start = stamp - timedelta(days=chance.randint(1, 400))
            end = start + timedelta(days=chance.randint(1, 200))
        yield fact_key(number % keys), f"{chance.random() * 1000:.3f}", start, end, stamp


def write_rows(path: Path, records: int, keys: int) -> None:
    with path.open("w") as file:
        file.write("key,value,valid_from,valid_to,recorded_at\n")
        for key, value, *times in fact_rows(records, keys):
            cells = (time.isoformat() if time else "" for time in times)
            file.write(",".join([key, value, *cells]) + "\n")


def write_record(ledger: Path, time: datetime, record: Mapping[str, object]) -> str:
    """One file in the format of docs/ledger.md. Gives its hash."""
    stamp = f"{time:%Y-%m-%dT%H:%M:%S.%f}Z"
    lines = [{"entry_ledger": 1, "stamp": stamp}, {**record, "from": stamp}]
    text = "\n".join(map(json.dumps, lines))
    digest = blake3(text.encode()).hexdigest(8)
    path = ledger / f"{time:%Y/%m/%d/%Y%m%dT%H%M%S.%f}Z-{digest}.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n")
    return digest


def write_single_records(project: Path, records: int, keys: int, span: timedelta) -> None:
    """A ledger of one file for each record, up to now."""
    first = datetime.now(timezone.utc) - span
    latest = dict[str, str]()
    for number in range(records):
        time = first + span * number / records
        key = fact_key(number % keys)
        after = [latest[key]] if key in latest else []
        record = {"op": "set", "key": key, "value": str(number), "after": after}
        latest[key] = write_record(project / "entries/ledger", time, record)


@dataclass(frozen=True)
class Inputs:
    """Makes each input in a folder when it is first asked for."""

    folder: Path

    def made(self, name: str, make: Callable[[Path], None]) -> Path:
        path, partial = self.folder / name, self.folder / f"{name}.partial"
        if not path.exists():
            shutil.rmtree(partial, ignore_errors=True)
            make(partial)
            partial.rename(path)
            settle(f"Made {name}")
        return path

    def rows(self, records: int, keys: int) -> Path:
        return self.made(f"rows-{records}-{keys}.csv", lambda path: write_rows(path, records, keys))

    def journal(self, shape: Shape, commits: int, facts: tuple[int, int] | None = None) -> Path:
        """`facts` are how many records to import, over how many keys."""

        def make(project: Path) -> None:
            write_journal(project, shape, commits)
            if facts:
                line = [
                    "entry",
                    "-q",
                    "fact",
                    "import",
                    str(self.rows(*facts)),
                    "--keep-recorded-at",
                ]
                subprocess.run(line, cwd=project, check=True)

        return self.made(
            "-".join(map(str, ["journal", *astuple(shape), commits, *(facts or ())])), make
        )

    def single_writes(self, records: int) -> Path:
        return self.made(
            f"writes-{records}",
            lambda path: write_single_records(
                path, records, records // 20, timedelta(days=3 * 365)
            ),
        )

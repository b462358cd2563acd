"""Each job beside its best alternative."""

import json
import random
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from pathlib import Path

import peers
import servers
from inputs import (
    FIRST_FACT_DAY,
    Inputs,
    Prose,
    Shape,
    entries,
    fact_key,
    git,
    write_single_records,
)
from timing import Command, calls, compare, comparisons, once, process, row, settle, table

import entry
from entry.answers import Fact

HERE = Path(__file__).parent
ENTRIES, RECORDS, KEYS = 100_000, 1_000_000, 100_000
Question = tuple[str, datetime, datetime]
OLD_TOOL_FLOOR = "import argparse, re, shutil, datetime, pathlib"


def large(inputs: Inputs) -> Path:
    return inputs.journal(Shape(ENTRIES), 10_000, (RECORDS, KEYS))


def bodies(count: int) -> list[str]:
    """Entries like the journal's own, without their headers."""
    return [text[text.index("## Summary") :] for _, _, text in entries(Shape(count, seed=9))]


@contextmanager
def new_entries(project: Path) -> Iterator[Command]:
    """A command that writes another entry each time. They are all removed afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        for number, body in enumerate(bodies(30)):
            Path(folder, str(number)).write_text(body)
        write = (
            'file=$(ls "$0" | head -1); entry -q create "new-$file" -f "$0/$file" && rm "$0/$file"'
        )
        try:
            yield ["sh", "-c", write, folder]
        finally:
            git(project, "clean", "--quiet", "--force", "--", "entries/2*/new-*")


def writing(inputs: Inputs) -> None:
    project = large(inputs)
    floor = process([sys.executable, "-c", OLD_TOOL_FLOOR], project, runs=50)
    path = project / f"entries/{datetime.now(timezone.utc):%Y/%m/%d}/finding.md"
    for job, body in [("an empty entry", []), ("an entry of 2 kB", ["-c", bodies(1)[0]])]:
        ours = process(["entry", "create", "finding", *body], project, ["rm", "-f", path], runs=50)
        path.unlink()
        compare(f"`create`, {job}", ours, "Python's imports", floor)

    with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
        busy, write = Path(folder), ["entry", "fact", "set", "a", "1"]
        git(busy, "init", "--quiet")
        first = process(write, busy)
        write_single_records(busy, 10_000, 500, timedelta(seconds=10))
        settle("Made a busy day")
        compare("The 10,000th `fact set` of a day", process(write, busy), "the first", first)


def reading(inputs: Inputs) -> None:
    project, words = large(inputs), Prose(1).vocabulary[2_000:2_020]
    grep = process(["rg", "-liw", words[0], "--glob=*.md", "entries"], project)
    for name in ["next", "brief", "review"]:
        compare(f"`{name}`", process(["entry", name], project), "`rg -liw`", grep)
    for name in ["next", "brief", "review"]:
        with new_entries(project) as write:
            ours = process(["entry", name], project, write)
        compare(f"`{name}` just after a new entry", ours, "`rg -liw`", grep)
    past = process(["entry", "next", "--known-at", "1000d"], project)
    compare("`next --known-at`", past, "`rg -liw`", grep)
    compare("`search`", process(["entry", "search", words[0]], project), "`rg -liw`", grep)
    queries = [{"query": word, "limit": 10} for word in words]
    compare("`search` over MCP", servers.mcp(project, "search", queries), "`rg -liw`", grep)
    compare("`search` in `entry view`", servers.view(project, "search", queries), "`rg -liw`", grep)


def with_an_old_spec(inputs: Inputs) -> None:
    project = inputs.journal(Shape(18_000), 1_800)

    def briefs() -> tuple[float, float]:
        with new_entries(project) as write:
            return process(["entry", "brief"], project), process(
                ["entry", "brief"], project, write, runs=5
            )

    without = briefs()
    create = "entry -q create spec --kind spec --at 355d -c '- [ ] Rewrite the importer'"
    subprocess.run(shlex.split(create), cwd=project, check=True, capture_output=True)
    jobs = ["`brief` with a year-old open spec, 18,000 entries", "the same just after a new entry"]
    for job, ours, theirs in zip(jobs, briefs(), without, strict=True):
        compare(job, ours, "no spec", theirs)
    git(project, "clean", "--quiet", "--force", "-d")


def searching(inputs: Inputs) -> None:
    project = large(inputs)
    shutil.rmtree(project / ".git/entry/cache", ignore_errors=True)
    ours = once(["entry", "search", "anything"], project)
    settle("Building the FTS5 index")
    theirs = peers.build_search(inputs.folder / "search.db", project)
    compare(f"First index build ({ours.megabytes:.0f} MB)", ours.seconds, "FTS5", theirs)

    # Drawn as words occur in the text, but for the commonest, which nobody searches for.
    prose = Prose(1)
    common = set(prose.vocabulary[:50])
    words = [word for word in prose.words(1000).split() if word not in common]
    queries = [" ".join(words[start : start + 3]) for start in range(0, 300, 3)]
    database = sqlite3.connect(inputs.folder / "search.db")
    theirs = calls(
        lambda q: database.execute(peers.SEARCH, [q.replace(" ", " OR ")]).fetchall(), queries
    )
    snapshot = entry.Journal(project).snapshot()
    python = calls(
        lambda query: [(hit.path, hit.score) for hit in snapshot.search(query, limit=10).hits],
        queries,
    )
    compare("Top 10 from Python", python, "FTS5", theirs)
    line = ["node", str(HERE / "search.mjs"), str(project), json.dumps(queries)]
    compare("Top 10 from Node", float(subprocess.check_output(line)), "FTS5", theirs)


def facts(inputs: Inputs) -> None:
    project = large(inputs)
    path = inputs.folder / "facts.db"
    if not path.exists():
        peers.build_facts(path, RECORDS, KEYS)
    database, snapshot = sqlite3.connect(path), entry.Journal(project).snapshot()
    chance = random.Random(2)

    def moment(earliest_day: int) -> datetime:
        return FIRST_FACT_DAY + timedelta(days=chance.uniform(earliest_day, 1500))

    asked = [(fact_key(chance.randrange(KEYS)), moment(200), moment(200)) for _ in range(20_000)]
    bound = [peers.bind(*question) for question in asked]

    def fields(fact: Fact) -> peers.Row:
        return fact.key, fact.value, fact.valid_from, fact.valid_to, fact.recorded_at

    # SQLite can only go by the records' stamps, so both do.
    def get(question: Question, by_stamp: bool = True) -> list[peers.Row]:
        key, at, known_at = question
        found = snapshot.get_fact(key, at=at, known_at=known_at, by_stamp=by_stamp)
        return [fields(fact) for fact in found.facts]

    def listed(question: Question) -> list[peers.Row]:
        found = snapshot.list_facts(at=question[1], known_at=question[2], by_stamp=True)
        return [fields(fact) for fact in found.facts]

    for name, ours_of, sql, count in [
        ("get_fact", get, peers.GET, 20_000),
        ("list_facts", listed, peers.LIST, 3),
    ]:

        def select(question: Question, sql: str = sql) -> list[peers.Row]:
            return [
                peers.with_times(*found) for found in database.execute(sql, peers.bind(*question))
            ]

        def raw(question: dict[str, object], sql: str = sql) -> object:
            return database.execute(sql, question).fetchall()

        # SQLite gives a record's range as it was written, and not as later ones have cut it.
        for question in asked[:count]:
            assert [found[:2] for found in ours_of(question)] == [
                found[:2] for found in select(question)
            ]
        own = calls(ours_of, asked[:count])
        compare(
            f"`{name}` from Python", own, "SQLite, with `datetime`s", calls(select, asked[:count])
        )
        compare("the same", own, "SQLite, with integers", calls(raw, bound[:count]))

    at_one_time = [(key, at, asked[0][2]) for key, at, _ in asked]
    for job, questions in [("one `known_at`", at_one_time), ("a new `known_at`", asked[:50])]:
        compare(
            f"`get_fact` as the checkout knew it, {job}",
            calls(lambda question: get(question, by_stamp=False), questions),
            "by stamp",
            calls(get, questions),
        )

    key, at, known_at = asked[0]
    ours = ["entry", "fact", "get", key, "--at", at.isoformat(), "--known-at", known_at.isoformat()]
    query = peers.GET
    for name, value in bound[0].items():
        query = query.replace(f":{name}", repr(value))
    theirs = process(["sqlite3", path, query], project, runs=200)
    compare("`entry fact get --known-at`", process(ours, project, runs=200), "`sqlite3`", theirs)
    present = process(ours[:-2], project, runs=200)
    compare("`entry fact get`", present, "`sqlite3`", theirs)
    insert = f"INSERT INTO facts VALUES ('written', '1', 0, {peers.FOREVER}, {peers.FOREVER} + abs(random() % 1000000000000))"
    theirs = process(["sqlite3", path, insert], project, runs=200)
    written = process(["entry", "fact", "set", "written", "1"], project, runs=200)
    compare("`entry fact set`", written, "`sqlite3`", theirs)


def sizes(inputs: Inputs) -> None:
    project = large(inputs)
    for command in ["export", "export --history", "fact export"]:
        row(f"`{command}`", once(["entry", *command.split()], project))

    settings = project / "entry.toml"
    settings.write_text("receipts = true\n" + settings.read_text())
    for which in ["first", "second"]:
        ledger = (project / "entries/ledger").rglob
        before = sum(file.stat().st_size for file in ledger("*.json"))
        cost = once(["entry", "brief"], project)
        added = sum(file.stat().st_size for file in ledger("*.json")) - before
        row(f"`brief` with the journal's {which} receipt", f"{cost}; adds {added / 1000:,.0f} kB")
    git(project, "checkout", "--quiet", "entry.toml")
    for name in ["receipts", "contents"]:
        shutil.rmtree(project / "entries/ledger" / name)

    with tempfile.TemporaryDirectory() as folder:
        day = Path(folder, f"entries/{datetime.now(timezone.utc):%Y/%m/%d}")
        day.mkdir(parents=True)
        for name in ["a.md", "b.md"]:
            (day / name).write_text("- [ ] Rotate the staging keys\n" * 530_000)
        row(
            "`next` on two entries of 16 MB that repeat one task",
            once(["entry", "next"], Path(folder)),
        )


def main(inputs: Inputs) -> None:
    comparisons()
    for jobs in [reading, with_an_old_spec, writing, searching, facts]:
        jobs(inputs)
    table("Job", "Time and peak memory")
    sizes(inputs)

"""Each job beside its best alternative."""

import json
import random
import shutil
import sqlite3
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import peers
from inputs import FIRST_FACT_DAY, Inputs, Prose, Shape, fact_key
from timing import calls, compare, once, process, settle, table

import entry
from entry.answers import Fact

HERE = Path(__file__).parent
ENTRIES, RECORDS, KEYS = 100_000, 1_000_000, 100_000
OLD_TOOL_FLOOR = "import argparse, re, shutil, datetime, pathlib"


def writing(inputs: Inputs) -> None:
    project = inputs.journal(Shape(ENTRIES), 10_000, (RECORDS, KEYS))
    create = ["entry", "create", "A finding", "-c", "Text"]
    path = project / f"entries/{datetime.now().astimezone():%Y/%m/%d}/a-finding.md"
    ours = process(create, project, ["rm", "-f", path], runs=200)
    path.unlink()
    floor = process([sys.executable, "-c", OLD_TOOL_FLOOR], project, runs=50)
    compare("`entry create`", ours, "Python's imports", floor, 8)


def reading(inputs: Inputs) -> None:
    large = inputs.journal(Shape(ENTRIES), 10_000, (RECORDS, KEYS))
    small = inputs.journal(Shape(2_000), 200, (RECORDS // 50, KEYS // 50))
    word = Prose(1).vocabulary[2_000]
    grep = process(["rg", "-liw", word, "--glob=*.md", "entries"], large)
    for name in ["next", "brief"]:
        ours = process(["entry", name], large)
        compare(f"`entry {name}`", ours, "2,000 entries", process(["entry", name], small), 1 / 1.5)
        compare(f"`entry {name}`", ours, "`rg -liw`", grep, 8)
    compare("`entry search`", process(["entry", "search", word], large), "`rg -liw`", grep, 2.5)
    past = process(["entry", "next", "--known-at", "1000d"], large)
    compare("`entry next --known-at`", past, "now", process(["entry", "next"], large), 1 / 3)


def searching(inputs: Inputs) -> None:
    project = inputs.journal(Shape(ENTRIES), 10_000, (RECORDS, KEYS))
    shutil.rmtree(project / ".git/entry/cache", ignore_errors=True)
    ours = once(["entry", "search", "anything"], project)
    settle("Building the FTS5 index")
    theirs = peers.build_search(inputs.folder / "search.db", project)
    compare(f"First index build ({ours.megabytes:.0f} MB)", ours.seconds, "FTS5", theirs, 2)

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
        lambda query: [hit.path for hit in snapshot.search(query, limit=10).hits], queries
    )
    compare("Top 10 from Python", python, "FTS5", theirs, 5)
    line = ["node", str(HERE / "search.mjs"), str(project), json.dumps(queries)]
    compare("Top 10 from Node", float(subprocess.check_output(line)), "FTS5", theirs, 5)


def facts(inputs: Inputs) -> None:
    project = inputs.journal(Shape(ENTRIES), 10_000, (RECORDS, KEYS))
    path = inputs.folder / "facts.db"
    if not path.exists():
        peers.build_facts(path, RECORDS, KEYS)
    database, snapshot = sqlite3.connect(path), entry.Journal(project).snapshot()
    chance = random.Random(2)

    def moment(earliest_day: int) -> datetime:
        return FIRST_FACT_DAY + timedelta(days=chance.uniform(earliest_day, 1500))

    asked = [(fact_key(chance.randrange(KEYS)), moment(200), moment(200)) for _ in range(20_000)]
    bound = [{"key": k, "at": peers.micros(a), "known_at": peers.micros(b)} for k, a, b in asked]

    def get(question: tuple[str, datetime, datetime]) -> object:
        found = snapshot.get_fact(question[0], at=question[1], known_at=question[2]).facts
        return found[0].value if found else None

    def select(question: dict[str, object]) -> object:
        found = database.execute(peers.GET, question).fetchone()
        return found[1] if found else None

    def listed(question: tuple[str, datetime, datetime]) -> list[Fact]:
        return list(snapshot.list_facts(at=question[1], known_at=question[2]).facts)

    assert list(map(get, asked)) == list(map(select, bound))
    assert (
        len(listed(asked[0])) == len(database.execute(peers.LIST, bound[0]).fetchall()) > KEYS / 2
    )
    theirs = calls(select, bound)
    compare("`get_fact` from Python", calls(get, asked), "SQLite", theirs, 2)
    theirs = calls(lambda question: database.execute(peers.LIST, question).fetchall(), bound[:3])
    compare("`list_facts` from Python", calls(listed, asked[:3]), "SQLite", theirs, 2)

    key, at, known_at = asked[0]
    ours = ["entry", "fact", "get", key, "--at", at.isoformat(), "--known-at", known_at.isoformat()]
    query = peers.GET
    for name, value in bound[0].items():
        query = query.replace(f":{name}", repr(value))
    theirs = process(["sqlite3", path, query], project, runs=200)
    compare("`entry fact get`", process(ours, project, runs=200), "`sqlite3`", theirs, 1 / 3)
    insert = f"INSERT INTO facts VALUES ('written', '1', 0, {peers.FOREVER}, {peers.FOREVER} + abs(random() % 1000000000000))"
    theirs = process(["sqlite3", path, insert], project, runs=200)
    written = process(["entry", "fact", "set", "written", "1"], project, runs=200)
    compare("`entry fact set`", written, "`sqlite3`", theirs, 1 / 3)


def main(inputs: Inputs) -> None:
    table("Job", "entry", "Beside", "Its time", "Ratio", "Target")
    for jobs in [writing, reading, searching, facts]:
        jobs(inputs)

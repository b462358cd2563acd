"""The queue: listing it beside Taskwarrior, and claiming through a remote."""

import json
import os
import subprocess
import tempfile
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from functools import partial
from pathlib import Path

from inputs import VERBS, Inputs, Prose, git, write_record
from timing import compare, comparisons, process, row, table

ITEMS, OPEN = 10_000, 500
STEPS_IN_A_SPEC = 100
CLAIMS = 200


@dataclass(frozen=True)
class Task:
    id: str
    text: str
    added: datetime
    is_open: bool
    priority: int | None
    needs: str | None


def tasks(days: float) -> list[Task]:
    """The open ones are spread over the whole time. A fifth of them need an earlier one."""
    prose, made = Prose(3), list[Task]()
    chance, last = prose.random, datetime.now(timezone.utc) - timedelta(minutes=5)
    still_open, waiting = set(chance.sample(range(ITEMS), OPEN)), list[str]()
    for number in range(ITEMS):
        is_open = number in still_open
        made.append(
            Task(
                id=chance.randbytes(8).hex(),
                text=f"{chance.choice(VERBS)} {prose.words(6)}",
                added=last - timedelta(days=days * (1 - number / ITEMS)),
                is_open=is_open,
                priority=chance.choice([1, 3, None, None]),
                needs=waiting[-1] if is_open and len(waiting) % 5 == 4 else None,
            )
        )
        waiting += [made[-1].id] * is_open
    return made


def start(project: Path, settings: str = "") -> None:
    project.mkdir(parents=True)
    git(project, "init", "--quiet", "--initial-branch=main")
    (project / "entry.toml").write_text(f'timezone = "UTC"\n{settings}')


def commit(project: Path) -> None:
    git(project, "add", "--all")
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
    git(project, *identity, "commit", "--quiet", "--message=Tasks")


def write_added(project: Path, days: float) -> None:
    """The files that `entry add` and `entry done` write, the copies for worktrees included."""
    start(project)
    own, shared = project / "entries/ledger", project / ".git/entry/claims/entries/ledger"
    items = dict[str, dict[str, object]]()
    for task in tasks(days):
        day, time = f"{task.added:%Y-%m-%d}", task.added
        path = f"entries/{time:%Y/%m/%d}/{task.text[:40].replace(' ', '-').lower()}-{task.id}.md"
        items[task.id] = dict(partition=day, path=path, text=task.text, occurrence=1, overrules=0)
        keep = {"op": "keep", "value": "until-done"}
        if not (project / path).parent.exists():
            write_record(own, time, {**keep, "key": f"tasks:{day}", "item": items[task.id]})
            (project / path).parent.mkdir(parents=True)
        lines = [f"---\nkind: task\ncreated: {time.isoformat()}\n---\n\n- [ ] {task.text}"]
        lines += [f"  priority:: {task.priority}"] * bool(task.priority)
        lines += [f"  needs:: {task.needs}"] * bool(task.needs)
        (project / path).write_text("\n".join(lines) + "\n")
        for ledger in [own, shared]:
            if task.needs:
                write_record(ledger, time, {**keep, "key": task.needs, "item": items[task.needs]})
            if not task.is_open:
                write_record(ledger, time, {"op": "done", "key": task.id, "item": items[task.id]})
    commit(project)


def write_specs(project: Path) -> None:
    start(project, '[kinds.spec]\npaths = ["entries/**/*.md"]\n')
    steps = tasks(200)
    for first in range(0, ITEMS, STEPS_IN_A_SPEC):
        own = steps[first : first + STEPS_IN_A_SPEC]
        path = project / f"entries/{own[0].added:%Y/%m/%d}/spec-{first}x.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        boxes = (f"- [{' ' if step.is_open else 'x'}] {step.text}\n" for step in own)
        path.write_text("# Spec\n\n" + "".join(boxes))
    commit(project)


def write_taskwarrior(folder: Path) -> None:
    def record(task: Task) -> str:
        stamp = f"{task.added:%Y%m%dT%H%M%SZ}"
        fields = {"uuid": str(uuid.UUID(task.id * 2)), "description": task.text, "entry": stamp}
        fields |= {"status": "pending"} if task.is_open else {"status": "completed", "end": stamp}
        fields |= {"priority": "HML"[task.priority - 1]} if task.priority else {}
        fields |= {"depends": str(uuid.UUID(task.needs * 2))} if task.needs else {}
        return json.dumps(fields)

    folder.mkdir()
    (folder / "rc").write_text("data.location=.\n")
    lines = "\n".join(map(record, tasks(200))).encode()
    line = ["task", "rc:rc", "import", "-"]
    subprocess.run(line, cwd=folder, input=lines, check=True, capture_output=True)


def listing(inputs: Inputs) -> None:
    theirs = inputs.made("taskwarrior", write_taskwarrior)
    shapes = {
        "added over 200 days": inputs.made("added-200", partial(write_added, days=200)),
        "added in one day": inputs.made("added-1", partial(write_added, days=0.5)),
        "boxes in 100 specs": inputs.made("specs", write_specs),
    }
    comparisons()
    for name, project in shapes.items():
        # Both list all that is ready.
        ours = process(["entry", "next", "--ready", "--limit=0"], project)
        ready = process(["task", "rc:rc", "ready"], theirs)
        compare(f"`next --ready`, {name}", ours, "`task ready`", ready)
        touch = ["sh", "-c", "touch entries && sleep 0.1"]
        changed = process(["entry", "next", "--ready", "--limit=0"], project, touch)
        compare("the same, after a change", changed, "`task ready`", ready)


def claims_per_second(folder: Path, clones: int, agents: int, has_remote: bool) -> float:
    """Each claim is followed by its `done`."""

    def call(place: Path, *arguments: str) -> str:
        environment = {**os.environ, "ENTRY_TRUST": "1"}
        line = ["entry", "--json", *arguments]
        return subprocess.run(line, cwd=place, env=environment, capture_output=True).stdout.decode()

    def work(number: int) -> int:
        place, finished = folder / f"clone-{number % clones}", 0
        while items := json.loads(call(place, "next", "--claim", f"--agent=a{number}"))["items"]:
            finished += json.loads(call(place, "done", items[0]["id"]))["unsent"] is None
        return finished

    start(folder / "first", 'remote = "origin"' if has_remote else "")
    for task in tasks(0)[:CLAIMS]:
        call(folder / "first", "add", task.text)
    commit(folder / "first")
    git(folder, "clone", "--quiet", "--bare", "first", "hub")
    for number in range(clones):
        git(folder, "clone", "--quiet", "hub", f"clone-{number}")
    started = time.perf_counter()
    with ThreadPoolExecutor(agents) as pool:
        assert sum(pool.map(work, range(agents))) == CLAIMS
    return CLAIMS / (time.perf_counter() - started)


def main(inputs: Inputs) -> None:
    listing(inputs)
    table("Agents", "Clones", "Arbiter", "Claims a second")
    for clones, agents, has_remote in [(1, 16, False), (1, 1, True), (1, 16, True), (4, 16, True)]:
        with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
            rate = claims_per_second(Path(folder), clones, agents, has_remote)
        row(agents, clones, "the remote" if has_remote else "the local lock", f"{rate:.1f}")

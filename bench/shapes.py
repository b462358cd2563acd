"""How the other jobs and other shapes of input grow from one size to ten times that."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import servers
from inputs import Inputs, Prose, Shape, fact_key
from timing import Command, duration, once, row, table

HERE = Path(__file__).parent
SIZES = [10_000, 100_000]
WORD = Prose(1).vocabulary[2_000]


def grow(job: str, project: Callable[[int], Path], command: Callable[[int], Command]) -> None:
    """The best of three runs at each size, so with a warm cache."""
    costs = [
        min((once(command(size), project(size)) for _ in range(3)), key=lambda cost: cost.seconds)
        for size in SIZES
    ]
    row(job, *costs, f"{costs[1].seconds / costs[0].seconds:.1f}x")


def entry(*arguments: str | Path) -> Callable[[int], Command]:
    return lambda _: ["entry", *arguments]


def grow_inside(job: str, seconds: list[float]) -> None:
    row(job, *map(duration, seconds), f"{seconds[1] / seconds[0]:.1f}x")


def main(inputs: Inputs) -> None:
    table("Job", "n = 10,000", "n = 100,000", "Growth")

    def usual(size: int) -> Path:
        return inputs.journal(Shape(size), size // 10, (10 * size, size))

    with tempfile.TemporaryDirectory() as scratch:
        document = Path(scratch, "CLAUDE.md")
        document.write_text(
            "".join(f"- {Prose(seed).paragraph(1)[:-1]} is still open.\n" for seed in [1, 2] * 5)
        )
        grow("`audit --since 30d`", usual, entry("audit", document, "--since", "30d"))
        grow("`list`", usual, entry("list"))
        grow("`changes --since 7d`", usual, entry("changes", "--since", "7d"))
        grow("`search` for a phrase", usual, entry("search", f'"the {WORD}"'))
        grow("`export --history`", usual, entry("export", "--history"))
        grow("`why` with an unknown id", usual, entry("why", "0123456789ab"))
        grow("`fact export`", usual, entry("fact", "export"))
        grow(
            "`next --receipt`",
            usual,
            lambda size: ["entry", "next", "--receipt", f"{scratch}/{size}"],
        )
        grow("`replay` of that", usual, lambda size: ["entry", "replay", f"{scratch}/{size}"])

        def empty(_: int) -> Path:
            project = Path(scratch, "empty")
            shutil.rmtree(project, ignore_errors=True)
            subprocess.run(["git", "init", "--quiet", project], check=True)
            return project

        def import_rows(size: int) -> Command:
            return ["entry", "fact", "import", inputs.rows(10 * size, size), "--keep-recorded-at"]

        grow("`fact import` of 10n rows", empty, import_rows)

    for tool, arguments in [
        ("next", {}),
        ("search", {"query": WORD}),
        ("facts", {"key": fact_key(1)}),
    ]:
        grow_inside(
            f"MCP `{tool}`", [servers.mcp(usual(size), tool, [arguments] * 15) for size in SIZES]
        )

    for name, shape in [
        ("one flat folder", Shape(0, flat=True, seed=2)),
        ("500 entries a day", Shape(0, per_day=500, seed=3)),
        ("no times, 2% analyses", Shape(0, timed=False, analysis=0.02, seed=4)),
    ]:

        def shaped(size: int, shape: Shape = shape) -> Path:
            # Git stores a flat folder whole with every commit.
            return inputs.journal(
                replace(shape, entries=size), size // (1000 if shape.flat else 10)
            )

        grow(f"`next`, {name}", shaped, entry("next"))
        grow(f"`search`, {name}", shaped, entry("search", Prose(shape.seed).vocabulary[2_000]))

    grow("`fact get`, n single writes", inputs.single_writes, entry("fact", "get", fact_key(1)))
    grow("`fact set`, n single writes", inputs.single_writes, entry("fact", "set", "a", "1"))
    grow("`check`, n single writes", inputs.single_writes, entry("check"))

    def one_key(size: int) -> Path:
        return inputs.journal(Shape(1), 1, (size, 1))

    grow("`fact get`, one key of n versions", one_key, entry("fact", "get", fact_key(0)))
    grow("`fact set`, one key of n versions", one_key, entry("fact", "set", fact_key(0), "1"))
    grow("`fact history`, one key of n versions", one_key, entry("fact", "history", fact_key(0)))

    timed = []
    for size in SIZES:
        bundle = inputs.folder / "bundle.json"
        once(
            ["entry", "export", "--history", bundle],
            inputs.journal(Shape(size // 10), size // 100, (size, size // 10)),
        )
        timed.append(json.loads(subprocess.check_output(["node", HERE / "wasm.mjs", bundle, WORD])))
    for job in timed[0]:
        grow_inside(f"WASM {job}, n/10 entries", [seconds[job] for seconds in timed])

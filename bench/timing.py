"""Measuring commands and calls, and printing the figures as Markdown."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import TypeVar

Command = Sequence[str | Path]
T = TypeVar("T")


def process(
    command: Command, folder: Path, prepare: Command = (), runs: int = 20, may_fail: bool = False
) -> float:
    """The median time of a whole process, in seconds, after two runs that warm the caches."""
    with tempfile.NamedTemporaryFile() as report:
        options = ["--shell=none", "--style=none", "--output=pipe", "--warmup=2", f"--runs={runs}"]
        # A linter exits with 1 when it finds something.
        options += ["--ignore-failure"] if may_fail else []
        options += [f"--prepare={shlex.join(map(str, prepare))}"] if prepare else []
        line = [
            "hyperfine",
            *options,
            f"--export-json={report.name}",
            shlex.join(map(str, command)),
        ]
        subprocess.run(line, cwd=folder, check=True, stderr=subprocess.DEVNULL)
        return float(json.load(report)["results"][0]["median"])


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def once(command: Command, folder: Path) -> Cost:
    """The time and peak memory of one run. Exit status 1 is a negative answer, which counts."""
    with tempfile.NamedTemporaryFile("r") as report:
        # Measured by a small parent, since a child starts with its parent's peak.
        line = ["/usr/bin/time", "--quiet", "--format=%M", f"--output={report.name}", *command]
        started = time.perf_counter()
        done = subprocess.run(line, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - started
        if done.returncode > 1 or (
            b"error:" in done.stderr and b"no follow-up has" not in done.stderr
        ):
            raise RuntimeError(f"{command}: {done.stderr.decode()}")
        return Cost(seconds, int(report.read()) / 1000)


def calls(call: Callable[[T], object], inputs: Sequence[T], rounds: int = 5) -> float:
    """The mean time of a call over the inputs, in the median round."""

    def one_round() -> float:
        started = time.perf_counter()
        for given in inputs:
            call(given)
        return (time.perf_counter() - started) / len(inputs)

    return median(one_round() for _ in range(rounds))


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.{0 if seconds * scale >= 100 else 1}f} {unit}"


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|" + "---|" * len(headings))


def compare(job: str, ours: float, peer: str, theirs: float) -> None:
    ratio = f"{theirs / ours:.1f}x as fast" if ours <= theirs else f"{ours / theirs:.1f}x its time"
    row(job, duration(ours), peer, duration(theirs), ratio)


def comparisons() -> None:
    table("Job", "entry", "Beside", "Its time", "Ratio")


def settle(note: str) -> None:
    """Lets the disk catch up, so that one job's writes do not slow the next."""
    print(note, file=sys.stderr)
    os.sync()

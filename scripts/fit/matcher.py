#!/usr/bin/env python3
"""Fits the matcher's weights to labelled journals. docs/matching.md describes the labels."""

import argparse
import datetime as dt
import json
import math
import os
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
WEIGHTS_FILE = ROOT / "core/src/matcher/weights.rs"
HORIZON = dt.timedelta(days=3)
OPEN, LIKELY, DONE = range(3)

# The shares of open items that each threshold may let through on the fitting set.
MOST_HIDDEN = 0.035
MOST_DOUBTED = 0.26
# However few open items the fitting set has near it, hiding one takes better than even odds.
LEAST_DONE = 0.5
# Few labels and many signals: the weights are held near one small value, and to the sign that common sense gives.
PRIOR = 0.3
SHRINKAGE = 1.5
STEPS = 250


@dataclass
class Candidate:
    signals: list[float]
    is_plain: bool
    ceiling: int
    path: str


@dataclass
class Example:
    journal: str
    is_done: bool
    is_ticked: bool
    candidates: list[Candidate]
    cited: set[str]


@dataclass
class Model:
    bias: float
    weights: list[float]
    done: float = math.inf
    likely: float = math.inf

    def score(self, candidate: Candidate) -> float:
        return self.bias + sum(map(float.__mul__, self.weights, candidate.signals))

    def reach(self, example: Example, grade: int) -> float:
        """The highest threshold at which the example still gets this grade."""
        allowed = [c for c in example.candidates if c.ceiling >= grade]
        if example.is_ticked or any(c.is_plain for c in allowed):
            return math.inf
        return max(map(self.score, allowed), default=-math.inf)


@cache
def signals_of(program: Path, journal: Path, at: dt.date) -> Any:
    command = [str(program), str(journal), str(at)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"TZ": "UTC"}))


def read_examples(
    program: Path, labels: Path, journals: Path, names: list[str]
) -> Iterator[Example]:
    """The labelled follow-ups. Fills `names` with those of the signals."""
    for file in sorted(labels.glob("*.jsonl")):
        if not (journals / file.stem).is_dir():
            continue
        for label in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
            if label["label"] not in ("done", "open"):
                continue
            at = dt.date.fromisoformat(label["date"]) + HORIZON
            found = (
                item
                for item in signals_of(program, journals / file.stem, at)
                if item["path"] == label["path"]
                and label["line"] <= item["line"] <= label["end_line"]
            )
            item: dict[str, Any] = next(found, {"ticked": False, "candidates": []})
            candidates = []
            for one in item["candidates"]:
                names[:] = [name for name, _ in one["signals"]]
                values = [float(value) for _, value in one["signals"]]
                candidates.append(
                    Candidate(values, one["plain"], one["ceiling"], one["evidence"]["path"])
                )
            cited = {evidence["path"] for evidence in label["evidence"]}
            yield Example(file.stem, label["label"] == "done", item["ticked"], candidates, cited)


def fit(examples: list[Example], size: int) -> Model:
    """Logistic regression on each example's best candidate; one of them, not all, finished it."""
    bags = []
    for example in examples:
        usable = [c for c in example.candidates if c.ceiling > OPEN]
        if example.is_done:
            usable = [c for c in usable if c.path in example.cited]
        if usable:
            bags.append((float(example.is_done), usable))
    model = Model(-3.0, [PRIOR] * size)
    velocity = [0.0] * (size + 1)
    for _ in range(STEPS):
        slope = [SHRINKAGE * (weight - PRIOR) for weight in model.weights] + [0.0]
        for truth, candidates in bags:
            best = max(candidates, key=model.score)
            error = 1 / (1 + math.exp(-model.score(best))) - truth
            slope = [
                sum_ + error * value
                for sum_, value in zip(slope, [*best.signals, 1.0], strict=True)
            ]
        velocity = [
            0.9 * old - 0.6 * new / len(bags) for old, new in zip(velocity, slope, strict=True)
        ]
        model.weights = [
            max(0.0, weight + step) for weight, step in zip(model.weights, velocity, strict=False)
        ]
        model.bias += velocity[-1]
    model.done = max(LEAST_DONE, threshold(model, examples, DONE, MOST_HIDDEN))
    model.likely = min(model.done, threshold(model, examples, LIKELY, MOST_DOUBTED))
    return model


def threshold(model: Model, examples: list[Example], grade: int, share: float) -> float:
    """Midway between the last open item that may reach the grade and the first that may not."""
    reaches = sorted((model.reach(e, grade) for e in examples if not e.is_done), reverse=True)
    allowed = max(int(share * len(reaches)), reaches.count(math.inf))
    barred = max(reaches[allowed], -9.0)
    return (barred + min(reaches[max(allowed - 1, 0)], barred + 0.5)) / 2


def tally(model: Model, examples: list[Example]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for example in examples:
        side, hidden, suspected = (
            ("done", "removed", "caught")
            if example.is_done
            else ("open", "wrongly hidden", "doubted")
        )
        counts[side] += 1
        counts[hidden] += model.reach(example, DONE) >= model.done
        counts[suspected] += model.reach(example, LIKELY) >= model.likely
    return counts


def report(title: str, counts: Counter[str]) -> None:
    figures = [
        ("removed", "done"),
        ("wrongly hidden", "open"),
        ("caught", "done"),
        ("doubted", "open"),
    ]
    shares = (
        f"{name} {counts[name]}/{counts[of]} ({counts[name] / max(counts[of], 1):.0%})"
        for name, of in figures
    )
    print(f"{title:24}", ", ".join(shares))


def as_rust(model: Model, names: list[str]) -> str:
    rows = "".join(
        f"    {weight:.3f}, // {name}\n" for name, weight in zip(names, model.weights, strict=True)
    )
    return f"""//! Written by `scripts/fit/fit.py`; do not edit.

/// The scores, in thousandths of log-odds, from which an item is done and likely done.
pub const DONE: i32 = {round(model.done * 1000)};
pub const LIKELY: i32 = {round(model.likely * 1000)};

pub const BIAS: f64 = {model.bias:.3f};

/// In the order of `signals.rs`.
#[allow(clippy::approx_constant)]
pub const WEIGHTS: &[f64] = &[
{rows}];
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, help="a folder with NAME.jsonl for each journal")
    parser.add_argument("journals", type=Path, help="a folder with the journal NAME for each")
    parser.add_argument("--program", type=Path, default=ROOT / "target/debug/examples/signals")
    parser.add_argument("--write", action="store_true", help="save the weights in the source")
    args = parser.parse_args()
    names: list[str] = []
    examples = list(read_examples(args.program, args.labels, args.journals, names))
    journals = sorted({example.journal for example in examples})
    if not names:
        parser.error("no labelled follow-up has any later text to weigh")

    unseen: Counter[str] = Counter()
    for journal in journals if len(journals) > 1 else []:
        model = fit([e for e in examples if e.journal != journal], len(names))
        counts = tally(model, [e for e in examples if e.journal == journal])
        report(f"{journal}, left out", counts)
        unseen.update(counts)
    report("each left out", unseen)
    model = fit(examples, len(names))
    report("fitted on all", tally(model, examples))
    if args.write:
        WEIGHTS_FILE.write_text(as_rust(model, names), encoding="utf-8")


if __name__ == "__main__":
    main()

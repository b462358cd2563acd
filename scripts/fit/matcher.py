#!/usr/bin/env python3
"""Fits one of the matcher's networks to labelled journals. docs/matching.md describes the labels."""

import argparse
import datetime as dt
import json
import os
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from adam import Adam, Floats
from labels import FOLDS, ROOT, Author, authors_in, fold_of

MATCHER = ROOT / "core/src/matcher"
HORIZON = dt.timedelta(days=3)
LIKELY, DONE = 1, 2

# The shares of the open items of left-out authors that each threshold may let through.
MOST_HIDDEN = 0.014
MOST_DOUBTED = 0.25
# An author with more items than this counts for less with each.
USUAL_ITEMS = 30
NETWORKS, HIDDEN, STEPS, RATE = 2, 12, 100, 0.03


@dataclass
class Example:
    author: str
    is_done: bool
    evidence: list[Any]
    # As the program gives it; with no passages or candidates if it is not listed.
    item: Any
    weight: float


@dataclass
class Network:
    """Its first column is the direct sum, and the others are the hidden units."""

    weights: Floats
    biases: Floats
    outputs: Floats

    def units(self, signals: Floats) -> Floats:
        sums = signals @ self.weights + self.biases
        sums[:, 1:] = np.maximum(sums[:, 1:], 0)
        return sums

    def score(self, signals: Floats) -> Floats:
        return self.units(signals) @ self.outputs


class Groups:
    """Rows that belong to one example each, end to end."""

    def __init__(self, sizes: list[int]) -> None:
        self.sizes = sizes
        self.starts = np.cumsum(sizes) - sizes

    def spread(self, values: Any) -> Floats:
        return np.repeat(np.asarray(values, np.float32), self.sizes)

    def highest(self, values: Floats) -> Floats:
        return self.spread(np.maximum.reduceat(values, self.starts))

    def shares(self, values: Floats) -> Floats:
        return values / self.spread(np.add.reduceat(values, self.starts))


def matrix(rows: list[Any]) -> Floats:
    return np.array([[value for _, value in row["signals"]] for row in rows], np.float32)


def sigmoid(scores: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-scores)))


def train(signals: Floats, errors_of: Callable[[Floats], Floats], decay: float) -> Network:
    """The mean of a few networks, as one. `errors_of` gives the slope of the loss at each score."""
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 0.05
    scaled, parts = (signals - mean) / spread, []
    for seed in range(NETWORKS):
        weights = np.random.default_rng(seed).normal(0, 0.1, (len(mean), 1 + HIDDEN))
        outputs = np.append(1, np.resize([-0.3, 0.3], HIDDEN))
        parameters = [one.astype(np.float32) for one in (weights, 0 * outputs, outputs)]
        part, adam = Network(*parameters), Adam(parameters, STEPS, RATE)
        for _ in range(STEPS):
            units = part.units(scaled)
            errors = errors_of(units @ part.outputs)
            inner = errors[:, None] * part.outputs * ((units > 0) | (np.arange(1 + HIDDEN) == 0))
            outer = np.append(0, (units.T @ errors + decay * part.outputs)[1:])
            adam.step([scaled.T @ inner + decay * part.weights, inner.sum(axis=0), outer])
        biases = part.biases - (mean / spread) @ part.weights
        parts.append(np.vstack([part.outputs / NETWORKS, biases, part.weights / spread[:, None]]))
    direct = np.mean([one[:, :1] for one in parts], axis=0)
    direct[0] = 1
    joined = np.hstack([direct, *(one[:, 1:] for one in parts)])
    return Network(joined[2:], joined[1], joined[0])


def fit_relevance(examples: list[Example]) -> Network:
    """Ranks the lines that a label cites above the other passages of its item."""

    def credit(passage: Any, example: Example) -> float:
        place = passage["evidence"]
        same = [one for one in example.evidence if one["path"] == place["path"]]
        distance = min((abs(one["line"] - place["line"]) for one in same), default=2)
        return {0: 1.0, 1: 0.3}.get(distance, 0.0)

    credited = [(e, [credit(one, e) for one in e.item["passages"]]) for e in examples]
    credited = [(example, credits) for example, credits in credited if any(credits)]
    groups = Groups([len(credits) for _, credits in credited])
    truths = np.concatenate([credits for _, credits in credited], dtype=np.float32)
    weights = np.array([e.weight * (1 if e.is_done else 0.4) for e, _ in credited])
    row_weights = groups.spread(weights / weights.sum())

    def errors_of(scores: Floats) -> Floats:
        odds = np.exp(scores - groups.highest(scores))
        ranking = groups.shares(odds) - groups.shares(np.sqrt(odds) * truths)
        # The second term keeps the scores of different items comparable.
        return np.asarray(row_weights * (ranking + 0.1 * (sigmoid(scores) - truths)))

    return train(matrix([one for e, _ in credited for one in e.item["passages"]]), errors_of, 4e-3)


def fit_completion(examples: list[Example]) -> Network:
    """Of a finished item's candidates, one in a cited file finished it; of an open item's, none."""

    def usable(example: Example) -> list[Any]:
        cited = {one["path"] for one in example.evidence}
        candidates = example.item["candidates"]
        return [
            one for one in candidates if not example.is_done or one["evidence"]["path"] in cited
        ]

    examples = [example for example in examples if usable(example)]
    groups = Groups([len(usable(example)) for example in examples])
    truths = groups.spread([example.is_done for example in examples])
    weights = np.array([example.weight for example in examples])
    row_weights = groups.spread(weights / weights.sum())

    def errors_of(scores: Floats) -> Floats:
        highest = groups.highest(scores)
        shares = groups.shares(np.exp(3 * (scores - highest)))
        return np.asarray(row_weights * (sigmoid(highest) - truths) * shares)

    return train(matrix([one for e in examples for one in usable(e)]), errors_of, 1.5e-2)


def reach(network: Network, example: Example, grade: int) -> float:
    """The highest threshold at which the example still gets a grade."""
    allowed = [one for one in example.item["candidates"] if one["ceiling"] >= grade]
    if example.item["ticked"] or any(one["plain"] for one in allowed):
        return np.inf
    return float(network.score(matrix(allowed)).max()) if allowed else -np.inf


def thresholds(examples: list[Example]) -> dict[str, float]:
    """Set on the scores that each author gets from a network that was fitted to the others."""
    networks = [
        fit_completion([example for example in examples if fold_of(example.author) != fold])
        for fold in range(FOLDS)
    ]
    is_done, found = np.array([example.is_done for example in examples]), {}
    for name, grade, share in (("DONE", DONE, MOST_HIDDEN), ("LIKELY", LIKELY, MOST_DOUBTED)):
        reaches = np.array([reach(networks[fold_of(e.author)], e, grade) for e in examples])
        found[name] = float(np.quantile(reaches[~is_done], 1 - share, method="higher"))
        passes = reaches > found[name]
        print(
            f"{name} from {found[name]:.2f}: {passes[is_done].mean():.1%} of finished items, {passes[~is_done].mean():.1%} of open ones"
        )
    return found


def read_examples(program: Path, journals: Path, author: Author) -> list[Example]:
    @cache
    def items_at(day: dt.date) -> Any:
        command = [str(program), str(journals / author.name), str(day)]
        return json.loads(subprocess.check_output(command, env=os.environ | {"TZ": "UTC"}))

    labels = [label for label in author.labels if label["label"] in ("done", "open")]
    weight, examples = min(1.0, USUAL_ITEMS / max(len(labels), 1)) ** 0.5, []
    for label in labels:
        listed = (
            item
            for item in items_at(dt.date.fromisoformat(label["date"]) + HORIZON)
            if item["path"] == label["path"] and label["line"] <= item["line"] <= label["end_line"]
        )
        item = next(listed, {"ticked": False, "passages": [], "candidates": []})
        examples.append(
            Example(author.name, label["label"] == "done", label["evidence"], item, weight)
        )
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["relevance", "completion"])
    parser.add_argument("journals", type=Path, help="a folder with the journal NAME of each author")
    parser.add_argument("labels", type=Path, nargs="+", help="folders with NAME.jsonl")
    parser.add_argument("--program", type=Path, default=ROOT / "target/debug/examples/signals")
    args = parser.parse_args()
    authors = authors_in(args.labels)
    examples = [e for author in authors for e in read_examples(args.program, args.journals, author)]
    network = (fit_relevance if args.network == "relevance" else fit_completion)(examples)
    rows = np.vstack([network.outputs, network.biases, network.weights])
    (MATCHER / f"{args.network}.bin").write_bytes(rows.astype("<f4").tobytes())
    if args.network == "completion":
        lines = [
            f"pub const {name}: i32 = {round(value * 1000)};\n"
            for name, value in thresholds(examples).items()
        ]
        about = "//! Written by `scripts/fit/matcher.py`: the scores from which an item is done and likely done.\n\n"
        (MATCHER / "thresholds.rs").write_text(about + "".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()

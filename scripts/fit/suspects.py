#!/usr/bin/env python3
"""Fits the ranking of suspects to labelled documents. docs/audit.md describes the labels."""

import argparse
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from adam import Floats
from labels import FOLDS, ROOT, fold_of

WEIGHTS = ROOT / "core/src/repository/checks/weights.rs"
NEWTON_STEPS, PENALTY = 15, 1.0
# How many lines a reader is taken to look at.
SCREENFUL = 20


@dataclass
class Document:
    name: str
    names: list[str]
    signals: Floats
    # For each stale statement, the rows of its lines. One that has a finding has none.
    statements: list[list[int]]
    is_counted: Floats
    findings: int


def lines_of(span: dict[str, Any]) -> range:
    return range(span["line"], span["end_line"] + 1)


def read(case: dict[str, Any], clones: Path, program: Path) -> Document:
    clone = clones / case["repo"].replace("/", "+")
    found = json.loads(subprocess.check_output([program, clone, case["document"]]))
    rows = {line: row for row, (line, _) in enumerate(found["lines"])}
    statements = [
        []
        if set(lines_of(span)) & set(found["faults"])
        else [rows[n] for n in lines_of(span) if n in rows]
        for span in case["stale"]
    ]
    unclear = {line for span in case["unclear"] for line in lines_of(span)}
    return Document(
        case["repo"],
        [name for name, _ in found["lines"][0][1]],
        np.array([[value for _, value in signals] for _, signals in found["lines"]], np.float32),
        statements,
        np.array([line not in unclear for line in rows], np.float32),
        len(set(found["faults"])),
    )


def fit(documents: list[Document]) -> Floats:
    """The weights, with the bias last."""
    labels, shares = [], []
    for document in documents:
        label, share = np.zeros_like(document.is_counted), document.is_counted.copy()
        for rows in filter(None, document.statements):
            # A document with many stale lines, or a statement with many, counts for less with each.
            label[rows], share[rows] = 1, min(1, (5 / len(document.statements)) ** 0.5) / len(rows)
        labels.append(label)
        shares.append(share)
    signals = np.concatenate([document.signals for document in documents])
    signals = np.hstack([signals, np.ones((len(signals), 1), np.float32)])
    stale, counted = np.concatenate(labels), np.concatenate(shares)
    weights = np.zeros(signals.shape[1])
    penalties = np.append(np.full(len(weights) - 1, PENALTY), 0)
    for _ in range(NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-signals @ weights))
        slopes = signals.T @ ((chances - stale) * counted) + penalties * weights
        curvature = (signals.T * (chances * (1 - chances) * counted)) @ signals
        weights -= np.linalg.solve(curvature + np.diag(penalties), slopes)
    return weights.astype(np.float32)


def put_to_review(document: Document, weights: Floats) -> float:
    room = max(0, SCREENFUL - document.findings)
    first = set(np.argsort(-document.signals @ weights[:-1])[:room])
    return float(np.mean([not rows or bool(first & set(rows)) for rows in document.statements]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path, nargs="+", help="files with one document on each line")
    parser.add_argument("--clones", type=Path, required=True, help="holds a clone at OWNER+NAME")
    parser.add_argument(
        "--program", type=Path, default=ROOT / "target/release/examples/line_signals"
    )
    arguments = parser.parse_args()
    cases = [
        json.loads(line) for file in arguments.labels for line in file.read_bytes().splitlines()
    ]
    documents = [read(case, arguments.clones, arguments.program) for case in cases]
    shares = []
    for fold in range(FOLDS):
        weights = fit([one for one in documents if fold_of(one.name) != fold])
        left_out = [one for one in documents if fold_of(one.name) == fold and one.statements]
        shares += [put_to_review(one, weights) for one in left_out]
    print(f"put to review, with each document left out: {np.mean(shares):.1%}")
    weights = fit(documents)
    rows = "".join(
        f"    {weight:.3f}, // {name}\n"
        for name, weight in zip(documents[0].names, weights, strict=False)
    )
    WEIGHTS.write_text(
        "//! Written by `scripts/fit/suspects.py`.\n"
        '#![allow(clippy::approx_constant, reason = "they are fitted")]\n\n'
        f"pub(super) const BIAS: f32 = {weights[-1]:.3f};\n\n"
        f"#[rustfmt::skip]\npub(super) const WEIGHTS: [f32; {len(weights) - 1}] = [\n{rows}];\n"
    )


if __name__ == "__main__":
    main()

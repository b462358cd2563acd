"""The blocks of labelled journals, as the recognizer learns from them."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from labels import Author
from numpy.typing import NDArray

# An author with more examples than this counts for less with each.
USUAL_EXAMPLES = {True: 120, False: 1200}
# Missing a follow-up is worse than listing a remark.
TASK_WEIGHT = 2.0
# How often a block that its labeller was unsure of is a task to another.
UNSURE_CHANCE = 0.7

Integers = NDArray[np.int64]


@dataclass
class Example:
    """Sentences, and how likely it is that at least one of them leaves work."""

    author: str
    truth: float
    weight: float
    sentences: list[Integers]


def blocks_in(program: Path, files: list[Path]) -> Iterator[list[Any]]:
    """For each file, the blocks that are not ticked."""
    for line in subprocess.check_output([program, *files]).splitlines():
        yield [block for block in json.loads(line) if not block["is_ticked"]]


def sentences_of(block: Any, label: Any = None) -> list[Integers]:
    return [
        np.array(block["setting"] + sentence["features"])
        for sentence in block["sentences"]
        if label is None or label["line"] <= sentence["line"] <= label["end_line"]
    ]


def examples_in(
    blocks: list[Any], labels: list[Any], author: str, is_complete: bool
) -> Iterator[Example]:
    def overlaps(block: Any, label: Any) -> bool:
        return bool(label["line"] <= block["end_line"] and block["line"] <= label["end_line"])

    for label in labels:
        inside = [block for block in blocks if overlaps(block, label)]
        if not inside or label["label"] == "noise":
            continue
        # What is nested in a task is its detail, unless the first line only announces it.
        inside = inside if inside[0]["announces"] else inside[:1]
        found = [one for block in inside for one in sentences_of(block, label)]
        truth = UNSURE_CHANCE if label["label"] == "unsure" else 1.0
        weight = 0.5 if label["label"] in ("unsure", "unclear") else 1.0
        yield Example(author, truth, weight, found or sentences_of(inside[0]))
    for block in blocks:
        kinds = {label["label"] for label in labels if overlaps(block, label)}
        if kinds == {"noise"} or (is_complete and not kinds):
            yield Example(author, 0.0, 1.0, sentences_of(block))


def read_examples(program: Path, journals: Path, authors: list[Author]) -> list[Example]:
    examples: list[Example] = []
    for author in authors:
        paths = sorted(author.complete | {label["path"] for label in author.labels})
        files = blocks_in(program, [journals / author.name / path for path in paths])
        for path, blocks in zip(paths, files, strict=True):
            labels = [label for label in author.labels if label["path"] == path]
            examples += examples_in(blocks, labels, author.name, path in author.complete)
    counts = Counter((example.author, bool(example.truth)) for example in examples)
    for example in examples:
        is_task = bool(example.truth)
        share = USUAL_EXAMPLES[is_task] / counts[example.author, is_task]
        example.weight *= min(1.0, share) ** 0.5 * (TASK_WEIGHT if is_task else 1.0)
    return examples

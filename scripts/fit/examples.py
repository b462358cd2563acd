"""The blocks of labelled journals, as the recognizer and its teacher learn from them."""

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
USUAL_EXAMPLES = {True: 80, False: 800}
# Missing a follow-up is worse than listing a remark.
TASK_WEIGHT = 2.0
# The teacher labels mostly the blocks that are hard to tell.
TAUGHT_WEIGHT = 2.0

Integers = NDArray[np.int64]


@dataclass
class Example:
    """Sentences, and how likely it is that at least one of them leaves work."""

    author: str
    truth: float
    weight: float
    sentences: list[Integers]
    # What stands over its block, and that block's text.
    wording: tuple[list[str], str]
    is_taught: bool = False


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


def example_of(block: Any, author: str) -> Example:
    return Example(author, 0.0, 1.0, sentences_of(block), (block["above"], block["text"]))


def examples_in(
    blocks: list[Any], labels: list[Any], author: str, is_complete: bool
) -> Iterator[Example]:
    def overlaps(block: Any, label: Any) -> bool:
        return bool(label["line"] <= block["end_line"] and block["line"] <= label["end_line"])

    for label in labels:
        inside = [block for block in blocks if overlaps(block, label)]
        if not inside or label["label"] in ("noise", "unsure"):
            continue
        example = example_of(inside[0], author)
        if label["label"] == "taught":
            example.truth, example.weight, example.is_taught = label["chance"], TAUGHT_WEIGHT, True
        else:
            # What is nested in a task is its detail, unless the first line only announces it.
            inside = inside if inside[0]["announces"] else inside[:1]
            found = [one for block in inside for one in sentences_of(block, label)]
            example.sentences = found or example.sentences
            example.truth, example.weight = 1.0, 0.5 if label["label"] == "unclear" else 1.0
        yield example
    for block in blocks:
        kinds = {label["label"] for label in labels if overlaps(block, label)}
        if kinds == {"noise"} or (is_complete and not kinds):
            yield example_of(block, author)


def read_examples(program: Path, journals: Path, authors: list[Author]) -> list[Example]:
    examples: list[Example] = []
    for author in authors:
        paths = sorted(author.complete | {label["path"] for label in author.labels})
        files = blocks_in(program, [journals / author.name / path for path in paths])
        for path, blocks in zip(paths, files, strict=True):
            labels = [label for label in author.labels if label["path"] == path]
            examples += examples_in(blocks, labels, author.name, path in author.complete)
    labelled = [example for example in examples if not example.is_taught]
    counts = Counter((example.author, example.truth) for example in labelled)
    for example in labelled:
        share = USUAL_EXAMPLES[bool(example.truth)] / counts[example.author, example.truth]
        example.weight *= min(1.0, share) ** 0.5 * (TASK_WEIGHT if example.truth else 1.0)
    return examples

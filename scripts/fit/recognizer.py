#!/usr/bin/env python3
"""Fits the network that recognises follow-ups. docs/matching.md describes the labels."""

import argparse
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from adam import Adam, Floats
from examples import Example, Integers, read_examples
from labels import FOLDS, ROOT, authors_in, fold_of, practice_authors

WEIGHTS_FILE = ROOT / "core/src/followup/recognizer/weights.bin"
# Features below this are words, which have one weight each; the others also feed the hidden layer.
FIRST_FORM = 5 << 27

# A feature must be used by this many authors, so that none learns one author's habits or names.
FEWEST_AUTHORS = 4
MOST_WORDS = 11000
THRESHOLD = -0.5

NETWORKS, HIDDEN = 3, 16
EPOCHS, BATCH, RATE, DROPOUT = 7, 512, 0.01, 0.35
WORD_DECAY, FORM_DECAY = 7e-5, 3e-5


def shared_features(examples: list[Example]) -> Integers:
    by_author = defaultdict[str, list[Integers]](list)
    for example in examples:
        by_author[example.author] += example.sentences
    used = [np.unique(np.concatenate(sentences)) for sentences in by_author.values()]
    features, authors = np.unique(np.concatenate(used), return_counts=True)
    return np.asarray(features[authors >= FEWEST_AUTHORS])


class Batch:
    """The sentences of some examples, as pairs of a row and a feature's index."""

    def __init__(self, examples: list[list[Integers]], words: int, forms: int) -> None:
        sentences = [sentence for example in examples for sentence in example]
        self.sizes = np.array([len(example) for example in examples])
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.rows = np.repeat(np.arange(len(sentences)), [len(one) for one in sentences])
        self.columns = np.concatenate(sentences)
        self.values = np.ones(len(self.rows), np.float32)
        self.words, self.shape = words, (len(sentences), forms)

    def forms(self) -> Floats:
        matrix, is_form = np.zeros(self.shape, np.float32), self.columns >= self.words
        matrix[self.rows[is_form], self.columns[is_form] - self.words] = self.values[is_form]
        return matrix


@dataclass
class Network:
    features: Integers
    direct: Floats
    hidden: Floats
    # The direct sum's, then the hidden units'.
    biases: Floats
    outputs: Floats

    def indices(self, example: Example) -> list[Integers]:
        places = (np.searchsorted(self.features[:-1], one) for one in example.sentences)
        return [
            at[self.features[at] == one] for at, one in zip(places, example.sentences, strict=True)
        ]

    def batch(self, examples: list[list[Integers]]) -> Batch:
        return Batch(examples, len(self.direct) - len(self.hidden), len(self.hidden))

    def forward(self, batch: Batch, forms: Floats) -> tuple[Floats, Floats]:
        """The hidden units and the score of each sentence."""
        units = np.maximum(forms @ self.hidden + self.biases[1:], 0)
        direct = np.bincount(batch.rows, self.direct[batch.columns] * batch.values, len(units))
        return units, direct + self.biases[0] + units @ self.outputs

    def scores(self, examples: list[Example]) -> Floats:
        batch = self.batch([self.indices(example) for example in examples])
        return np.maximum.reduceat(self.forward(batch, batch.forms())[1], batch.starts)

    def slopes(self, batch: Batch, truths: Floats, weights: Floats) -> list[Floats]:
        forms = batch.forms()
        units, scores = self.forward(batch, forms)
        best = np.maximum.reduceat(scores, batch.starts)
        errors = (1 / (1 + np.exp(-best)) - truths) * weights / BATCH
        # An example's error goes mostly to its likeliest sentence.
        shares = np.exp(2 * (scores - np.repeat(best, batch.sizes)))
        shares *= np.repeat(errors / np.add.reduceat(shares, batch.starts), batch.sizes)
        inner = (shares[:, None] * self.outputs * (units > 0)).astype(np.float32)
        decay = np.where(self.features < FIRST_FORM, WORD_DECAY, FORM_DECAY)
        direct = np.bincount(batch.columns, shares[batch.rows] * batch.values, len(self.direct))
        return [
            direct + decay * self.direct,
            forms.T @ inner + FORM_DECAY * self.hidden,
            np.append(shares.sum(), inner.sum(axis=0)),
            units.T @ shares + WORD_DECAY * self.outputs,
        ]


def train(examples: list[Example], features: Integers, seed: int) -> Network:
    """With features dropped at random."""
    chance = np.random.default_rng(seed)
    parameters = [
        np.zeros(len(features), np.float32),
        chance.normal(0, 0.05, ((features >= FIRST_FORM).sum(), HIDDEN)).astype(np.float32),
        np.array([-2] + [0] * HIDDEN, np.float32),
        np.resize(np.array([-0.5, 0.5], np.float32), HIDDEN),
    ]
    network = Network(features, *parameters)
    indices = [network.indices(example) for example in examples]
    truths = np.array([example.truth for example in examples], np.float32)
    weights = np.array([example.weight for example in examples], np.float32)
    order = np.concatenate([chance.permutation(len(examples)) for _ in range(EPOCHS)])
    steps = np.array_split(order, max(1, len(order) // BATCH))
    adam = Adam(parameters, len(steps), RATE)
    for chosen in steps:
        batch = network.batch([indices[index] for index in chosen])
        batch.values *= (chance.random(len(batch.values)) > DROPOUT) / (1 - DROPOUT)
        adam.step(network.slopes(batch, truths[chosen], weights[chosen]))
    return network


def fit(examples: list[Example]) -> Network:
    """The mean of a few networks, as one, over the words that weigh most in a first fit."""
    features = shared_features(examples)
    first = train(examples, features, 0)
    words = features[features < FIRST_FORM]
    weightiest = words[np.argsort(-np.abs(first.direct[: len(words)]))[:MOST_WORDS]]
    features = np.union1d(weightiest, features[len(words) :])
    parts = [train(examples, features, seed) for seed in range(1, NETWORKS + 1)]
    bias = np.mean([part.biases[:1] for part in parts], axis=0) - THRESHOLD
    return Network(
        features,
        np.mean([part.direct for part in parts], axis=0),
        np.hstack([part.hidden for part in parts]),
        np.hstack([bias, *(part.biases[1:] for part in parts)]),
        np.hstack([part.outputs / np.float32(NETWORKS) for part in parts]),
    )


def as_bytes(network: Network) -> bytes:
    unit = max(np.abs(network.direct).max(), np.abs(network.hidden).max()) / 127
    packed = np.hstack([unit, network.biases, 1, network.outputs]).astype("<f4").tobytes()
    words = len(network.direct) - len(network.hidden)
    steps = np.diff(network.features, prepend=0).astype("<u4")
    packed += len(steps).to_bytes(4, "little") + steps.view("u1").reshape(-1, 4).T.tobytes()
    for index in range(len(steps)):
        hidden = network.hidden[index - words] if index >= words else []
        weights = np.round(np.append(network.direct[index], hidden) / unit).astype("i1")
        packed += weights.tobytes()
    return packed


def report_left_out(examples: list[Example], practice: list[Example]) -> None:
    counts: Counter[tuple[bool, bool]] = Counter()
    for fold in range(FOLDS):
        network = fit([one for one in examples if fold_of(one.author) != fold] + practice)
        unseen = [one for one in examples if fold_of(one.author) == fold]
        truths = (bool(example.truth) for example in unseen)
        counts.update(zip(truths, map(bool, network.scores(unseen) > 0), strict=True))
    found, missed, junk = counts[True, True], counts[True, False], counts[False, True]
    print(
        f"the network alone, authors left out: found {found / (found + missed):.1%}, junk {junk / (found + junk):.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journals", type=Path, help="a folder with the journal NAME of each author")
    parser.add_argument("labels", type=Path, nargs="+", help="folders with NAME.jsonl")
    parser.add_argument("--program", type=Path, default=ROOT / "target/debug/examples/features")
    parser.add_argument("--write", action="store_true", help="fit on all, and save the weights")
    args = parser.parse_args()
    examples = read_examples(args.program, args.journals, list(authors_in(args.labels)))
    with tempfile.TemporaryDirectory() as folder:
        practice = read_examples(args.program, Path(folder), list(practice_authors(Path(folder))))
    if args.write:
        WEIGHTS_FILE.write_bytes(as_bytes(fit(examples + practice)))
    else:
        report_left_out(examples, practice)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Labels more journals for the recognizer, with a language model that is too large to ship."""

import argparse
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import recognizer
import torch
from examples import Example, blocks_in, example_of, read_examples
from labels import ROOT, authors_in
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
FROZEN_LAYERS, BATCH, RATE = 4, 32, 1.5e-4
# In tokens: of what stands over a block, and of each end of its text.
CONTEXT, EACH_END = 28, 45
MOST_PER_AUTHOR = 600


class Teacher(torch.nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(MODEL)
        self.encoder = AutoModel.from_pretrained(
            MODEL, hidden_dropout_prob=0, attention_probs_dropout_prob=0
        )
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:FROZEN_LAYERS].requires_grad_(False)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, 1)

    def tokens(self, text: str) -> list[int]:
        """Without long code and the targets of links, which say nothing of its mood."""
        plain = re.sub(r"\(http[^)]*\)|\*\*", "", re.sub(r"`[^`]{12,}`", "`x`", text))
        return list(self.tokenizer.encode(plain, add_special_tokens=False, verbose=False))

    def batches(self, examples: list[Example]) -> list[list[tuple[list[int], Example]]]:
        """Each of about one length."""
        start, end, rows = self.tokenizer.cls_token_id, self.tokenizer.sep_token_id, []
        for example in examples:
            above, text = example.wording
            names = (one[-60:] if one.endswith((":", "：")) else one[:60] for one in above)  # noqa: RUF001
            context, own = self.tokens(" > ".join(names)), self.tokens(text)
            del context[CONTEXT // 2 : -CONTEXT // 2], own[EACH_END:-EACH_END]
            rows.append(([start, *context, end, *own, end], example))
        rows.sort(key=lambda row: len(row[0]) + 4 * random.random())
        return [rows[at : at + BATCH] for at in range(0, len(rows), BATCH)]

    def forward(self, batch: list[tuple[list[int], Example]]) -> Any:
        padding = self.tokenizer.pad_token_id
        ids = torch.nn.utils.rnn.pad_sequence(
            [torch.tensor(ids) for ids, _ in batch], batch_first=True, padding_value=padding
        )
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(input_ids=ids, attention_mask=ids != padding).last_hidden_state
        weights = (ids != padding).float()[..., None]
        return self.head((states.float() * weights).sum(1) / weights.sum(1))[:, 0]

    def learn(self, examples: list[Example]) -> None:
        batches = self.batches(examples)
        random.shuffle(batches)
        free = [parameter for parameter in self.parameters() if parameter.requires_grad]
        optimizer = torch.optim.AdamW(free, RATE, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimizer, RATE, len(batches), pct_start=0.08, anneal_strategy="linear"
        )
        for batch in batches:
            truths = torch.tensor([example.truth for _, example in batch])
            torch.nn.functional.binary_cross_entropy_with_logits(self(batch), truths).backward()
            torch.nn.utils.clip_grad_norm_(free, 1)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()

    def label(self, examples: list[Example]) -> None:
        with torch.no_grad():
            for batch in self.batches(examples):
                for (_, example), chance in zip(batch, self(batch).sigmoid(), strict=True):
                    example.truth = float(chance)


def is_worth_asking(score: float) -> bool:
    """All that the recognizer is unsure of, and a sample of the rest."""
    return random.random() < (1 if -3 < score < 2.5 else 0.4 if score > -4 else 0.05)


def doubtful_blocks(
    program: Path, journal: Path, network: recognizer.Network
) -> Iterator[tuple[dict[str, Any], Example]]:
    files, seen = sorted(journal.rglob("*.md")), set()
    for file, blocks in zip(files, blocks_in(program, files), strict=True):
        examples = [example_of(block, journal.name) for block in blocks]
        scores: list[float] = network.scores(examples).tolist() if examples else []
        for block, example, score in zip(blocks, examples, scores, strict=True):
            if block["text"] not in seen and is_worth_asking(score):
                seen.add(block["text"])
                path, line = file.relative_to(journal).as_posix(), block["line"]
                yield {"path": path, "line": line, "end_line": line, "label": "taught"}, example


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("journals", type=Path, help="a folder with the journal NAME of each author")
    parser.add_argument("labels", type=Path, nargs="+", help="folders with NAME.jsonl")
    parser.add_argument("--teach", type=Path, required=True, help="a folder of more journals")
    parser.add_argument("--into", type=Path, required=True, help="the folder for their labels")
    parser.add_argument("--program", type=Path, default=ROOT / "target/debug/examples/features")
    args = parser.parse_args()
    random.seed(0)
    torch.manual_seed(0)

    examples = read_examples(args.program, args.journals, list(authors_in(args.labels)))
    network = recognizer.train(examples, recognizer.shared_features(examples), 0)
    scored = zip(examples, network.scores(examples), strict=True)
    teacher = Teacher()
    teacher.learn(
        [one for one, score in scored if one.truth or score > -3 or random.random() < 0.1]
    )

    args.into.mkdir(exist_ok=True)
    for journal in sorted(args.teach.iterdir()):
        doubtful = list(doubtful_blocks(args.program, journal, network))
        doubtful = random.sample(doubtful, min(len(doubtful), MOST_PER_AUTHOR))
        teacher.label([example for _, example in doubtful])
        lines = (json.dumps(label | {"chance": round(one.truth, 3)}) for label, one in doubtful)
        (args.into / f"{journal.name}.jsonl").write_text("".join(f"{line}\n" for line in lines))


if __name__ == "__main__":
    main()

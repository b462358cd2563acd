"""Runs the benchmarks. `bench/run` builds and installs what they need."""

import argparse
from pathlib import Path

import documents
import shapes
import targets
import team
from inputs import Inputs

PARTS = {
    "targets": targets.main,
    "shapes": shapes.main,
    "queue": team.main,
    "audit": documents.main,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="where to make the inputs")
parser.add_argument("part", nargs="?", choices=PARTS, help="default: all")
arguments = parser.parse_args()
arguments.folder.mkdir(parents=True, exist_ok=True)
for name in [arguments.part] if arguments.part else PARTS:
    PARTS[name](Inputs(arguments.folder.resolve()))

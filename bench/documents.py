"""The audit beside ctxlint, on clones of real repositories."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from inputs import Inputs
from timing import duration, once, process, row, table

LINTER = "@yawlabs/ctxlint@0.14.1"
RUNS = 3


def main(_: Inputs) -> None:
    folder = os.environ.get("BENCH_CLONES")
    if not folder:
        print("Set BENCH_CLONES to a folder of clones to time the audit.", file=sys.stderr)
        return
    with tempfile.TemporaryDirectory() as tools:
        subprocess.run(["npm", "install", "--silent", "--prefix", tools, LINTER], check=True)
        linter = [f"{tools}/node_modules/.bin/ctxlint", "--format=json", "--checks=paths,commands"]
        audit = ["entry", "--json", "audit", "--review"]
        times = []
        for clone in sorted(Path(folder).iterdir()):
            shutil.rmtree(clone / ".git/entry/cache", ignore_errors=True)
            cold = once(audit, clone).seconds
            warm, theirs = (
                process(one, clone, runs=RUNS, may_fail=True) for one in (audit, linter)
            )
            times.append((cold, warm, theirs))
    table(f"On {len(times)} repositories", "entry", "ctxlint", "Median ratio", "Lowest ratio")
    for job, side in [("`audit`, warm", 1), ("`audit`, the first time", 0)]:
        ratios = [each[2] / each[side] for each in times]
        own, peer = (duration(median(each[at] for each in times)) for at in (side, 2))
        row(job, own, peer, f"{median(ratios):.1f}x", f"{min(ratios):.1f}x")

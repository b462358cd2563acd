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


def after_a_commit(audit: list[str], clone: Path) -> float:
    """Audits the commit before the clone's last, and times the audit of the last."""
    forget(clone)
    # Only the branch moves, since a clone may lack large files that a checkout would need.
    subprocess.run(["git", "reset", "--quiet", "--soft", "HEAD~"], cwd=clone, check=True)
    try:
        once(audit, clone)
    finally:
        subprocess.run(["git", "reset", "--quiet", "--soft", "ORIG_HEAD"], cwd=clone, check=True)
    return once(audit, clone).seconds


def forget(clone: Path) -> None:
    shutil.rmtree(clone / ".git/entry/cache", ignore_errors=True)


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
            forget(clone)
            cold = once(audit, clone).seconds
            warm, theirs = (
                process(one, clone, runs=RUNS, may_fail=True) for one in (audit, linter)
            )
            times.append((warm, after_a_commit(audit, clone), cold, theirs))
    table(f"On {len(times)} repositories", "entry", "ctxlint", "Median ratio", "Lowest ratio")
    for side, job in enumerate(["warm", "after a commit", "the first time"]):
        ratios = [each[-1] / each[side] for each in times]
        own, peer = (duration(median(each[at] for each in times)) for at in (side, -1))
        row(f"`audit`, {job}", own, peer, f"{median(ratios):.1f}x", f"{min(ratios):.1f}x")

import subprocess
import sys
from pathlib import Path

import pytest

import entry


@pytest.fixture
def run(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(entry.__file__).parents[1]))
    examples = Path(__file__).parents[2] / "examples"
    return lambda name: subprocess.check_output([sys.executable, examples / name], text=True)


def test_the_agents_do_each_step_once_in_order_and_stop_at_the_blocked_one(run):
    lines = run("agent_loop.py").splitlines()
    done = [line.split(" did: ")[1].split()[0] for line in lines if " did: " in line]
    assert (sorted(done[:2]), done[2:]) == (["Create", "Export"], ["Load", "Compare"])
    assert lines[-2].startswith("Waiting: Switch") and "a person's approval" in lines[-2]
    assert lines[-1].startswith("Waiting: Drop the old table")


def test_the_backtest_sees_a_revision_only_once_it_was_published(run):
    rows = [line.split() for line in run("backtest.py").splitlines()[1:]]
    assert rows == [
        ["2026-02-01", "1.2", "buy", "-0.4", "sell", "Upbeat"],
        ["2026-03-01", "-0.3", "sell", "0.9", "buy", "Revised"],
        ["2026-04-01", "0.5", "buy", "0.5", "buy", "Recovering"],
    ]

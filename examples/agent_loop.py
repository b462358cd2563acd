"""Two agents work through a spec. Each claims a step that is ready, does it, and closes it."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import entry

SPEC = """\
1. Export the customer table
2. Create the new schema
3. Load the export into the new schema (needs 1 and 2)
4. Compare the row counts (needs 3)
5. Switch production over (needs 4)
6. Drop the old table (needs 5)
"""


def perform(task: str) -> None:
    """Your agent's work goes here."""
    if "production" in task:
        raise PermissionError("needs a person's approval")


def work(journal: entry.Journal, agent: str) -> None:
    """Take steps until none is ready, and no other agent holds one that could free more."""
    while True:
        agenda = journal.next(claim=True, agent=agent, lease="10m")
        if not agenda.items:
            if agenda.counts.open == 0:
                return
            time.sleep(0.05)
            continue
        item = agenda.items[0]
        try:
            perform(item.text)
        except PermissionError as cause:
            journal.block(item.id, note=str(cause), agent=agent)
        else:
            print(f"{agent} did: {item.text}\n", end="")
            journal.done(item.id, agent=agent)


def main() -> None:
    with tempfile.TemporaryDirectory() as project:
        journal = entry.Journal(project)
        journal.create("Move the customers", kind="spec", content=SPEC)
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda agent: work(journal, agent), ["first", "second"]))
        for item in journal.next().items:
            print(f"Waiting: {item.text} [{item.reason}]")


if __name__ == "__main__":
    main()

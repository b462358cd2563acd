"""Two agents work through one list. Each claims a follow-up, does it, and closes it."""

import tempfile
from concurrent.futures import ThreadPoolExecutor

import entry

PLAN = """\
## Next
- Renew the staging certificate
- Rotate the production keys
- Rebuild the search index
- Archive the March logs
"""


def perform(task: str) -> None:
    """Your agent's work goes here."""
    if "production" in task:
        raise PermissionError("needs a person's approval")


def work(journal: entry.Journal, agent: str) -> list[str]:
    """Take free follow-ups until there are none, and say which were finished."""
    finished = []
    blocked = {}
    while items := journal.next(claim=True, agent=agent, lease="10m").items:
        item = items[0]
        try:
            perform(item.text)
        except PermissionError as cause:
            # Held until the end, so that the next claim does not hand it out again.
            blocked[item.id] = str(cause)
        else:
            journal.done(item.id, agent=agent)
            finished.append(f"{agent} did: {item.text}")
    for item_id, note in blocked.items():
        journal.release(item_id, note=note, agent=agent)
    return finished


def main() -> None:
    with tempfile.TemporaryDirectory() as project:
        journal = entry.Journal(project)
        journal.create("Maintenance plan", content=PLAN)
        with ThreadPoolExecutor() as pool:
            for finished in pool.map(lambda agent: work(journal, agent), ["first", "second"]):
                for line in finished:
                    print(line)
        for item in journal.next().items:
            print(f"Still open: {item.text} ({item.attempts[-1].note})")


if __name__ == "__main__":
    main()

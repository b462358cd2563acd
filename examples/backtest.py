"""A backtest without lookahead: each decision sees only what had been published by then."""

import datetime as dt
import tempfile

import entry

# Made-up monthly figures. Each is published late in its month, and two are revised later.
RELEASES = """\
key,value,valid_from,valid_to,recorded_at
growth,1.2,2026-01-01,2026-02-01,2026-01-28T08:00:00Z
growth,-0.4,2026-01-01,2026-02-01,2026-02-20T08:00:00Z
growth,-0.3,2026-02-01,2026-03-01,2026-02-26T08:00:00Z
growth,0.9,2026-02-01,2026-03-01,2026-03-20T08:00:00Z
growth,0.5,2026-03-01,2026-04-01,2026-03-27T08:00:00Z
"""
NOTES = {"2026-01-29": "Upbeat", "2026-02-21": "Revised", "2026-03-28": "Recovering"}


def decide(answer: entry.answers.Facts) -> str:
    growth = float(answer.facts[0].value)
    return f"{growth:5} {'buy' if growth > 0 else 'sell':6}"


def backtest(journal: entry.Journal) -> None:
    print("day         known then    with hindsight  latest note")
    for day in (dt.date(2026, month, 1) for month in (2, 3, 4)):
        # Whatever is asked of `then`, a brief or a search as well, has nothing from after that day.
        then = journal.as_of(day)
        last_month = day - dt.timedelta(days=1)
        honest = then.get_fact("growth", at=last_month)
        hindsight = journal.get_fact("growth", at=last_month)
        print(f"{day}  {decide(honest)}  {decide(hindsight)}    {then.show().title}")


def main() -> None:
    with tempfile.TemporaryDirectory() as project:
        journal = entry.Journal(project)
        journal.import_facts(content=RELEASES, keep_recorded_at=True)
        for day, note in NOTES.items():
            journal.create(note, at=day)
        backtest(journal)


if __name__ == "__main__":
    main()

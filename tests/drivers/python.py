"""Reads plans from stdin, runs them through the Python package, and prints the answers."""

import datetime as dt
import json
import keyword
import os
import sys

import entry


def check_attributes(typed, plain):
    """What a caller reads from the typed object must be what the JSON says."""
    if isinstance(typed, entry.Record):
        for name, value in plain.items():
            check_attributes(getattr(typed, python_name(name)), value)
    elif isinstance(typed, list):
        for pair in zip(typed, plain, strict=True):
            check_attributes(*pair)
    elif isinstance(typed, dt.datetime):
        assert typed.isoformat(timespec="microseconds") == plain.replace("Z", "+00:00")
    elif isinstance(typed, dt.date):
        assert typed.isoformat() == plain
    else:
        assert (type(typed), typed) == (type(plain), plain)


def python_name(field):
    return field + "_" if keyword.iskeyword(field) else field


def answer(journal, step):
    os.environ["ENTRY_TEST_CLOCK"] = step["clock"]
    request = {python_name(name): value for name, value in json.loads(step["request"]).items()}
    try:
        typed = getattr(journal, step["call"])(**request)
    except entry.EntryError as error:
        return {"error": error.to_dict()}
    check_attributes(typed, typed.to_dict())
    if hasattr(entry.Snapshot, step["call"]) and "receipt" not in request:
        frozen = getattr(journal.snapshot(), step["call"])(**request)
        assert frozen == typed, f"a snapshot differs at {step}"
        check_attributes(frozen, typed.to_dict())
    return typed.to_dict()


def run(plan):
    os.environ["TZ"] = plan["timezone"]
    journal = entry.Journal(plan["root"], bare=plan["bare"])
    return {"answers": [json.dumps(answer(journal, step)) for step in plan["steps"]]}


json.dump([run(plan) for plan in json.load(sys.stdin.buffer)], sys.stdout)

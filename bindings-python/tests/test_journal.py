import datetime as dt
import fcntl
import multiprocessing
import os
import pickle
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

import entry

UTC = dt.timezone.utc


@pytest.fixture(params=["journal", "snapshot"])
def reader(request, journal):
    """Gives what to read from, once the writes are done."""
    return journal.snapshot if request.param == "snapshot" else lambda: journal


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (
            dt.datetime.fromisoformat("2026-03-02T09:00:00.000001-05:00"),
            "2026-03-02T14:00:00.000001",
        ),
        (dt.datetime(1969, 7, 20, 20, 17, 40, 5, UTC), "1969-07-20T20:17:40.000005"),
        (dt.datetime(2026, 3, 2, 9, 0, 0, 7), "2026-03-02T00:00:00.000007"),
        (dt.date(2026, 3, 2), "2026-03-02T14:59:59.999999"),
        ("2026-03-02 09:00", "2026-03-02T00:00:00"),
    ],
)
def test_times_in_any_form_come_back_as_aware_datetimes(reader, given, meant):
    assert reader().get_fact("a", at=given).at == dt.datetime.fromisoformat(meant + "+00:00")


@pytest.mark.parametrize(
    "value", [None, True, 0, -(2**70), 1.0, 0.1, 1e300, "", "12", '"\\\n🚀', [1, {"a": None}]]
)
def test_a_value_keeps_its_type(journal, reader, value):
    journal.set_fact("a", value)
    found = reader().get_fact("a").facts[0].value
    assert (type(found), found) == (type(value), value)


def test_a_path_may_be_absolute_or_count_from_the_root(journal, tmp_path_factory):
    created = journal.create("A note")
    assert journal.show(journal.root / created.path).title == "A note"
    assert journal.show(Path(created.path)).title == "A note"
    outside = tmp_path_factory.mktemp("elsewhere") / "rows.csv"
    outside.write_text("key,value\na,1\n")
    assert journal.import_facts(outside).rows == 1


def test_the_root_is_found_from_below(journal):
    journal.init()
    (journal.root / "src").mkdir()
    assert entry.Journal(str(journal.root / "src")).root == journal.root


def test_an_answer_is_typed_and_can_be_shown_compared_and_pickled(journal, reader):
    for number in range(12):
        journal.set_fact(f"key.{number:02}", [number], valid_from=dt.date(2026, 1, 2))
    answer = reader().list_facts()
    assert isinstance(answer, entry.answers.Facts)
    assert isinstance(answer.facts[0], entry.answers.Fact)
    assert "Fact(key='key.00', value=[0], valid_from=2026-01-01T15:00:00+00:00," in repr(answer)
    assert "... 2 more]" in repr(answer)
    assert pickle.loads(pickle.dumps(answer)) == answer
    assert answer.facts[0] != answer.facts[1]
    with pytest.raises(AttributeError):
        _ = answer.fact

    answer.to_dict()["facts"][0]["value"].append("changed")
    assert answer.facts[0].value == [0]


def test_an_error_has_a_class_a_code_and_a_hint(reader):
    with pytest.raises(entry.errors.InvalidTimeError, match="day and the month") as raised:
        reader().get_fact("a", at="03/04/2026")
    error = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(error, entry.EntryError)
    assert error.code == "invalid_time"
    assert "2026-07-13" in error.hint


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(entry.errors.NotFoundError, match="absent"):
        entry.Journal(tmp_path / "absent")


@pytest.mark.parametrize("value", [float("nan"), {1, 2}, b"bytes", "\ud800"])
def test_what_json_cannot_hold_is_refused(journal, value):
    with pytest.raises(entry.errors.UsageError):
        journal.set_fact("a", value)
    assert journal.list_facts().facts == []


@pytest.mark.parametrize("by_stamp", [False, True])
def test_a_snapshot_knows_each_past_as_the_journal_does(journal, by_stamp):
    def git(*arguments, day=1):
        date = f"2026-03-{day:02}T12:00:00Z"
        command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.com", *arguments]
        environment = {**os.environ, "GIT_COMMITTER_DATE": date}
        subprocess.run(command, cwd=journal.root, env=environment, check=True)

    git("init", "--quiet")
    rows = journal.root / "rows.csv"
    for day, zone in [(2, "Asia/Tokyo"), (4, "UTC"), (6, "America/Lima"), (8, "Asia/Tokyo")]:
        (journal.root / "entry.toml").write_text(f'timezone = "{zone}"\n')
        rows.write_text(f"key,value,valid_from,recorded_at\nk{day},1,2026-01-01,2026-03-0{day}\n")
        journal.import_facts(rows, keep_recorded_at=True)
        git("add", ".")
        git("commit", "--quiet", "--message=Move", day=day)
        # The first two are then found in the ancestry by stamp, and else refused.
        if day == 4:
            git("reflog", "expire", "--expire=all", "--all")

    def answer(reader, time):
        try:
            found = reader.list_facts(at="2026-02-01", known_at=time, by_stamp=by_stamp)
        except entry.EntryError as error:
            return str(error)
        return found.at, tuple(fact.key for fact in found.facts)

    noons = [dt.datetime(2026, 3, day, 12, tzinfo=UTC) for day in range(1, 10)]
    times = [noon + dt.timedelta(microseconds=n) for noon in noons for n in [999_998, 999_999]]
    expected = {time: answer(journal, time) for time in times}
    # The zone of each time decides when a day ends.
    ends = {found[0] for found in expected.values() if isinstance(found, tuple)}
    assert len(ends) == (3 if by_stamp else 2)
    for order in [times, times[::-1], sorted(times * 2)]:
        snapshot = journal.snapshot()
        assert [answer(snapshot, time) for time in order] == [expected[time] for time in order]


def test_a_snapshot_does_not_see_later_writes(journal):
    journal.set_fact("risk", "low")
    snapshot = journal.snapshot()
    later = journal.set_fact("risk", "high", valid_from="2d", valid_to="forever")
    assert snapshot.get_fact("risk").facts[0].value == "low"
    assert journal.get_fact("risk").facts[0].value == "high"
    assert snapshot.taken_at < later.recorded_at


def test_threads_share_a_journal_and_lose_nothing(journal):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: journal.set_fact(f"key.{number}", number), range(40)))
    assert sorted(fact.value for fact in journal.list_facts().facts) == list(range(40))


def test_a_waiting_call_lets_other_threads_run(journal):
    journal.set_fact("a", 1)
    with open(journal.root / "entries/ledger/.lock") as lock, ThreadPoolExecutor(1) as pool:
        fcntl.flock(lock, fcntl.LOCK_EX)
        write = pool.submit(journal.set_fact, "a", 2)
        finished, _ = wait([write], timeout=0.2)
        fcntl.flock(lock, fcntl.LOCK_UN)
        assert not finished
        assert write.result().value == 2


def test_a_function_judges_a_review(journal):
    left = journal.create("plan", content="## Next\n- Add the outbox table\n").follow_ups[0]
    journal.create("report", content="Outbox table is in.\n")

    def broken(prompt):
        raise TimeoutError

    def model(prompt):
        assert "Outbox table is in." in prompt
        return f"{left.id} done"

    with pytest.raises(TimeoutError):
        journal.review(judge=broken)
    with pytest.raises(entry.errors.JudgeFailedError):
        journal.review(judge=lambda prompt: "Hello")
    assert [one.verdict for one in journal.review(judge=model).verdicts] == ["done"]
    assert "judge model" in journal.why(left.id).item.evidence[0].text
    assert not journal.review(judge=broken).items


def test_a_journal_as_of_a_time_knows_nothing_later_and_takes_no_writes(journal, reader):
    journal.create("early", content="The outbox is slow.", at="2026-03-01")
    journal.create("late", content="The outbox is fast.", at="2026-03-09")
    journal.set_fact("outbox", "fast", valid_from="2026-01-01")
    found = reader().as_of(dt.date(2026, 3, 5)).search("outbox")
    assert ([hit.title for hit in found.hits], found.facts) == (["Early"], [])
    assert len(reader().search("outbox").hits) == 2
    assert len(journal.as_of("2026-03-05").snapshot().search("outbox").hits) == 1
    with pytest.raises(entry.errors.UsageError, match="can only be asked"):
        journal.as_of("2026-03-05").set_fact("a", 1)


def test_a_child_forked_during_a_write_does_not_keep_the_lock(journal):
    stop = threading.Event()

    def write():
        while not stop.is_set():
            journal.set_fact("parent", "x")

    journal.set_fact("first", "x")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(write)
        fork = multiprocessing.get_context("fork")
        children = [fork.Process(target=journal.set_fact, args=(f"c{n}", n)) for n in range(10)]
        for child in children:
            child.start()
        stop.set()
    for child in children:
        child.join()
    assert len(journal.list_facts("c").facts) == 10

import subprocess

import pytest

import entry

CANARY = "canary"
OWN = "[[journals]]\nname = 'own'\npath = 'own'\n"
OTHER = OWN + "[[journals]]\nname = 'other'\npath = '{}'\n"


def answers(journal):
    def answer(read):
        try:
            return repr(read())
        except entry.EntryError as error:
            return str(error)

    reads = [journal.brief, journal.next, journal.show, journal.list_facts, journal.audit]
    reads += [journal.export, lambda: journal.snapshot().search("door")]
    return "".join(map(answer, reads))


@pytest.mark.parametrize(
    ("settings", "link", "target"),
    [
        (OTHER.format("../private/entries"), None, None),
        (OTHER.format("linked"), "linked", "entries"),
        ("documents = ['../private/CLAUDE.md']\n" + OWN, None, None),
        (OWN, "own/ledger", "entries/ledger"),
        (None, "entry.toml", "settings.toml"),
    ],
)
def test_nothing_outside_is_read_without_consent(tmp_path, monkeypatch, settings, link, target):
    project, private = tmp_path / "project", tmp_path / "private"
    (project / "own").mkdir(parents=True)
    private.mkdir()
    entry.Journal(private).create("door", content=f"- [ ] Change the door code {CANARY}")
    entry.Journal(private).set_fact("door", CANARY)
    (private / "CLAUDE.md").write_text(f"It is {CANARY}. <!-- entry:fact door -->\n")
    (private / "settings.toml").write_text(f"{CANARY} = 1\n")
    if settings:
        (project / "entry.toml").write_text(settings)
    if link:
        (project / link).symlink_to(private / target)

    monkeypatch.delenv("ENTRY_TRUST", raising=False)
    assert CANARY not in answers(entry.Journal(project))
    monkeypatch.setenv("ENTRY_TRUST", "1")
    assert CANARY in answers(entry.Journal(project))


def test_a_bundle_holds_nothing_that_git_ignores(journal, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / ".gitignore").write_text("private*\n")
    journal.create("private", content=CANARY)
    assert CANARY in repr(journal.show())
    assert CANARY not in journal.export().bundle


def test_a_snapshot_respects_a_redaction_that_the_files_do_not(journal, tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "-q"], check=True)
    journal.set_fact("door", CANARY)
    subprocess.run([*git, "add", "--all"], check=True)
    subprocess.run([*git, "commit", "-qm", "Work"], check=True)
    journal.redact(text=CANARY)
    subprocess.run([*git, "checkout", "--", "."], check=True)
    assert journal.snapshot().get_fact("door").facts[0].value == "[redacted]"

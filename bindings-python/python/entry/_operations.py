# Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.
"""A method for each operation. `None` leaves a parameter to its default in the core."""

import typing
from collections import abc

from . import answers
from ._caller import Caller, Json, PathText, When


class Operations(Caller):
    def init(
        self,
        *,
        by: str | None = None,
        timezone: str | None = None,
    ) -> answers.Initialized:
        """Start a journal, or adopt the one that the project has

        :param by: File entries by a counter, such as `iteration` or `build`, in place of the day
        :param timezone: The zone in which the journal's days begin (default: the machine's)
        """
        return self._call(
            answers.Initialized,
            "init",
            {},
            {"by": by, "timezone": timezone},
        )

    def create(
        self,
        name: str,
        title: str | None = None,
        *,
        content: str | None = None,
        kind: str | None = None,
        at: When | None = None,
        partition: str | None = None,
        supersedes: abc.Sequence[PathText] | None = None,
        unique: bool | None = None,
    ) -> answers.Created:
        """Write a dated entry

        :param name: A title such as "My Finding", or a file name such as my-finding
        :param title: The title, if it is not to be made from the name
        :param content: The body in Markdown; list remaining work under `## Next`
        :param kind: journal, research, analysis, spec or a kind from entry.toml; sets how long its follow-ups last
        :param at: Date the entry at this time, not now
        :param partition: The counter partition to write in, such as 42 or build-42
        :param supersedes: An earlier entry that this one replaces
        :param unique: Take the next free name if this one is taken
        """
        return self._call(
            answers.Created,
            "create",
            {"name": name},
            {"title": title, "content": content, "kind": kind, "at": at, "partition": partition, "supersedes": supersedes, "unique": unique},
        )

    def advance(
        self,
    ) -> answers.Advanced:
        """Start the next partition of a counter journal

        """
        return self._call(
            answers.Advanced,
            "advance",
            {},
            {},
        )

    def install_skill(
        self,
        *,
        skill_dir: PathText | None = None,
        force: bool | None = None,
    ) -> answers.InstalledSkill:
        """Install the skill that teaches an agent to use entry

        :param skill_dir: The folder of skills (default: .claude/skills)
        :param force: Replace a skill that has been edited
        """
        return self._call(
            answers.InstalledSkill,
            "install_skill",
            {},
            {"skill_dir": skill_dir, "force": force},
        )

    def list(
        self,
        *,
        since: When | None = None,
        until: When | None = None,
        kind: str | None = None,
        from_journal: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
    ) -> answers.Listing:
        """List entries, newest first

        :param since: Only entries from this time on
        :param until: Only entries up to this time
        :param kind: Only entries of this kind
        :param from_journal: Only entries of this journal
        :param limit: The most entries to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        """
        return self._call(
            answers.Listing,
            "list",
            {},
            {"since": since, "until": until, "kind": kind, "from_journal": from_journal, "limit": limit, "at": at, "known_at": known_at},
        )

    def show(
        self,
        path: PathText | None = None,
        *,
        at: When | None = None,
        known_at: When | None = None,
    ) -> answers.Shown:
        """Show one entry

        :param path: Its path or file name (default: the newest entry)
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        """
        return self._call(
            answers.Shown,
            "show",
            {},
            {"path": path, "at": at, "known_at": known_at},
        )

    def next(
        self,
        path: PathText | None = None,
        *,
        all: bool | None = None,
        since: When | None = None,
        kind: str | None = None,
        from_journal: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
    ) -> answers.Agenda:
        """List the follow-ups that are still to do, newest first

        :param path: Only this entry's follow-ups, in written order
        :param all: Every occurrence inside its horizon, whatever its status
        :param since: Also the expired ones that were written from this time on
        :param kind: Only those of entries of this kind
        :param from_journal: Only those of this journal
        :param limit: The most follow-ups to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        """
        return self._call(
            answers.Agenda,
            "next",
            {},
            {"path": path, "all": all, "since": since, "kind": kind, "from_journal": from_journal, "limit": limit, "at": at, "known_at": known_at},
        )

    def why(
        self,
        id: str,
        *,
        at: When | None = None,
        known_at: When | None = None,
    ) -> answers.Explanation:
        """Explain why a follow-up has its status

        :param id: The follow-up's id, or the start of it
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        """
        return self._call(
            answers.Explanation,
            "why",
            {"id": id},
            {"at": at, "known_at": known_at},
        )

    def check(
        self,
    ) -> answers.Checked:
        """Look for damaged, misplaced and undated files

        """
        return self._call(
            answers.Checked,
            "check",
            {},
            {},
        )

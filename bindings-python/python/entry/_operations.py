# Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.
"""A method for each operation. `None` leaves a parameter to its default in the core."""

import typing
from collections import abc

from . import answers
from ._caller import Caller, Json, PathText, When


class SnapshotOperations(Caller):
    def get_fact(
        self,
        key: str,
        *,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Facts:
        """Give a key's value. With none, `facts` is empty and the command exits with 1

        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Facts,
            "get_fact",
            {"key": key},
            {"at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def list_facts(
        self,
        prefix: str | None = None,
        *,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Facts:
        """List the facts that hold, by key

        :param prefix: Only keys that start with this
        :param limit: The most facts to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Facts,
            "list_facts",
            {},
            {"prefix": prefix, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def search(
        self,
        query: str,
        *,
        since: When | None = None,
        until: When | None = None,
        kind: str | None = None,
        author: str | None = None,
        from_journal: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Found:
        """Search entries for any of some words, best first, and facts for all of them

        :param query: Words, starts of words such as migr*, and phrases in double quotes
        :param since: Only entries from this time on
        :param until: Only entries up to this time
        :param kind: Only entries of this kind
        :param author: Only entries that this agent wrote
        :param from_journal: Only entries of this journal
        :param limit: The most hits to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Found,
            "search",
            {"query": query},
            {"since": since, "until": until, "kind": kind, "author": author, "from_journal": from_journal, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )


class Operations(SnapshotOperations):
    def init(
        self,
        folder: str | None = None,
        *,
        by: str | None = None,
        timezone: str | None = None,
    ) -> answers.Initialized:
        """Adopt the dated notes that the project has, or start a journal

        :param folder: The journal's folder (default: wherever dated notes are found, else `entries`)
        :param by: File entries by a counter, such as `iteration` or `build`, in place of the day
        :param timezone: The zone in which the journal's days begin (default: the machine's)
        """
        return self._call(
            answers.Initialized,
            "init",
            {},
            {"folder": folder, "by": by, "timezone": timezone},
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
        agent: str | None = None,
        unique: bool | None = None,
        allow_secret: bool | None = None,
    ) -> answers.Created:
        """Write a dated entry

        :param name: A title such as "My Finding", or a file name such as my-finding
        :param title: The title, if it is not to be made from the name
        :param content: The body in Markdown; list remaining work under `## Next`
        :param kind: journal, research, analysis, spec or a kind from entry.toml; sets how long its follow-ups last
        :param at: Date the entry at this time, not now
        :param partition: The counter partition to write in, such as 42 or build-42
        :param supersedes: An earlier entry that this one replaces
        :param agent: Who is writing (default: $ENTRY_AGENT)
        :param unique: Take the next free name if this one is taken
        :param allow_secret: Store it even if it looks like a credential; answers still mask it
        """
        return self._call(
            answers.Created,
            "create",
            {"name": name},
            {"title": title, "content": content, "kind": kind, "at": at, "partition": partition, "supersedes": supersedes, "agent": agent, "unique": unique, "allow_secret": allow_secret},
        )

    def add(
        self,
        text: str,
        *,
        due: When | None = None,
        priority: int | None = None,
        after: abc.Sequence[str] | None = None,
        agent: str | None = None,
    ) -> answers.Added:
        """Add a follow-up that lasts until it is done, as a Markdown file of its own

        :param text: What is to be done
        :param due: The day by which: a date, tomorrow, a weekday, or 3d from now
        :param priority: From 0, the most urgent, to 3; others rank as 2
        :param after: The ids of follow-ups that must be closed first
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Added,
            "add",
            {"text": text},
            {"due": due, "priority": priority, "after": after, "agent": agent},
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
        author: str | None = None,
        from_journal: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Listing:
        """List entries, newest first

        :param since: Only entries from this time on
        :param until: Only entries up to this time
        :param kind: Only entries of this kind
        :param author: Only entries that this agent wrote
        :param from_journal: Only entries of this journal
        :param limit: The most entries to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Listing,
            "list",
            {},
            {"since": since, "until": until, "kind": kind, "author": author, "from_journal": from_journal, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def show(
        self,
        path: PathText | None = None,
        *,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Shown:
        """Show one entry

        :param path: Its path or file name (default: the newest entry)
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Shown,
            "show",
            {},
            {"path": path, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def next(
        self,
        path: PathText | None = None,
        *,
        all: bool | None = None,
        since: When | None = None,
        kind: str | None = None,
        author: str | None = None,
        ready: bool | None = None,
        mine: bool | None = None,
        from_journal: str | None = None,
        claim: bool | None = None,
        lease: str | None = None,
        agent: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Agenda:
        """List the follow-ups that are still to do, the most urgent first

        :param path: Only this entry's follow-ups, in written order
        :param all: Every occurrence inside its horizon, whatever its status
        :param since: Also the expired ones that were written from this time on
        :param kind: Only those of entries of this kind
        :param author: Only those that this agent wrote
        :param ready: Only those that could be claimed now
        :param mine: Only those that this agent holds
        :param from_journal: Only those of this journal
        :param claim: Claim the first one that is ready, and give only that
        :param lease: How long the claim lasts, such as 30m (default: 2h)
        :param agent: Who is claiming (default: $ENTRY_AGENT)
        :param limit: The most follow-ups to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Agenda,
            "next",
            {},
            {"path": path, "all": all, "since": since, "kind": kind, "author": author, "ready": ready, "mine": mine, "from_journal": from_journal, "claim": claim, "lease": lease, "agent": agent, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def why(
        self,
        id: str,
        *,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Explanation:
        """Explain why a follow-up has its status

        :param id: The follow-up's id, or the start of it
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Explanation,
            "why",
            {"id": id},
            {"at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def done(
        self,
        id: str,
        more: abc.Sequence[str] | None = None,
        *,
        note: str | None = None,
        at: When | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Mark follow-ups and their earlier repeats as done

        :param id: The follow-up's id, or the start of it
        :param more: More ids. If one is unknown, none is marked
        :param note: What happened, for whoever asks why
        :param at: When it happened (default: now)
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "done",
            {"id": id},
            {"more": more, "note": note, "at": at, "agent": agent},
        )

    def drop(
        self,
        id: str,
        more: abc.Sequence[str] | None = None,
        *,
        note: str | None = None,
        at: When | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Give up a follow-up and its earlier repeats on purpose

        :param id: The follow-up's id, or the start of it
        :param more: More ids. If one is unknown, none is marked
        :param note: What happened, for whoever asks why
        :param at: When it happened (default: now)
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "drop",
            {"id": id},
            {"more": more, "note": note, "at": at, "agent": agent},
        )

    def reopen(
        self,
        id: str,
        more: abc.Sequence[str] | None = None,
        *,
        note: str | None = None,
        at: When | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Mark a follow-up as open, whatever was inferred or marked before

        :param id: The follow-up's id, or the start of it
        :param more: More ids. If one is unknown, none is marked
        :param note: What happened, for whoever asks why
        :param at: When it happened (default: now)
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "reopen",
            {"id": id},
            {"more": more, "note": note, "at": at, "agent": agent},
        )

    def still_open(
        self,
        id: str,
        more: abc.Sequence[str] | None = None,
        *,
        note: str | None = None,
        at: When | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Say that the later text so far does not finish a follow-up; new text still can

        :param id: The follow-up's id, or the start of it
        :param more: More ids. If one is unknown, none is marked
        :param note: What happened, for whoever asks why
        :param at: When it happened (default: now)
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "still_open",
            {"id": id},
            {"more": more, "note": note, "at": at, "agent": agent},
        )

    def review(
        self,
        *,
        all: bool | None = None,
        limit: int | None = None,
        prompt: bool | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
        judge: abc.Callable[[str], str] | None = None,
    ) -> answers.Review:
        """List the follow-ups that later text may have finished, each with the lines that bear on it

        :param all: All that `next --all` lists, judged or not
        :param limit: The most follow-ups to give (default: 10, or 25 for a judge); 0 for all
        :param prompt: Give the prompt that a judge would get
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        :param judge: Takes a prompt and gives a model's reply, whose verdicts are recorded
        """
        return self._call(
            answers.Review,
            "review",
            {},
            {"all": all, "limit": limit, "prompt": prompt, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt, "judge": judge},
        )

    def record_verdicts(
        self,
        reply: str,
        *,
        asked: abc.Sequence[str],
        name: str,
    ) -> answers.Review:
        """Record a judge's reply to the prompt of `review`, and list what is left to review

        :param reply: Text with lines of `ID done`, `ID open` or `ID unsure`
        :param asked: As the question gave them. Other ids are ignored, and so are items whose excerpts have changed
        :param name: The judge's name, for the marks
        """
        return self._call(
            answers.Review,
            "record_verdicts",
            {"reply": reply, "asked": asked, "name": name},
            {},
        )

    def keep(
        self,
        id: str,
        horizon: str | None = None,
        *,
        agent: str | None = None,
    ) -> answers.Marked:
        """Set how long one follow-up stays live

        :param id: The follow-up's id, or the start of it
        :param horizon: Through when: 14d from now, a date or weekday, 5p (partitions), until-done (the default) or until:FILE
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "keep",
            {"id": id},
            {"horizon": horizon, "agent": agent},
        )

    def claim(
        self,
        id: str,
        *,
        lease: str | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Take a follow-up, so that other agents leave it alone; again to renew the lease

        :param id: The follow-up's id, or the start of it
        :param lease: How long the claim lasts, such as 30m (default: 2h)
        :param agent: Who is claiming (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "claim",
            {"id": id},
            {"lease": lease, "agent": agent},
        )

    def release(
        self,
        id: str,
        *,
        note: str | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Give a claimed follow-up back

        :param id: The follow-up's id, or the start of it
        :param note: What failed or blocked it, which later listings show
        :param agent: Who is releasing (default: $ENTRY_AGENT). With no name, anyone's claim is released
        """
        return self._call(
            answers.Marked,
            "release",
            {"id": id},
            {"note": note, "agent": agent},
        )

    def block(
        self,
        id: str,
        *,
        on: str | None = None,
        note: str | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Keep a follow-up from being claimed, until another is closed or someone unblocks it

        :param id: The follow-up's id, or the start of it
        :param on: The follow-up that must be closed first
        :param note: What it waits for
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "block",
            {"id": id},
            {"on": on, "note": note, "agent": agent},
        )

    def unblock(
        self,
        id: str,
        *,
        note: str | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Free a follow-up from all that blocks or defers it

        :param id: The follow-up's id, or the start of it
        :param note: What has changed
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "unblock",
            {"id": id},
            {"note": note, "agent": agent},
        )

    def defer(
        self,
        id: str,
        until: When,
        *,
        note: str | None = None,
        agent: str | None = None,
    ) -> answers.Marked:
        """Put a follow-up off until a time, from which its horizon then counts

        :param id: The follow-up's id, or the start of it
        :param until: A date, tomorrow, a weekday, or 3d from now
        :param note: Why
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Marked,
            "defer",
            {"id": id, "until": until},
            {"note": note, "agent": agent},
        )

    def sync(
        self,
    ) -> answers.Synced:
        """Fetch the marks of other clones from the remote in entry.toml, and send those made here

        """
        return self._call(
            answers.Synced,
            "sync",
            {},
            {},
        )

    def set_fact(
        self,
        key: str,
        value: Json,
        *,
        json_value: bool | None = None,
        valid_from: When | None = None,
        valid_to: When | None = None,
        source: PathText | None = None,
        agent: str | None = None,
        allow_secret: bool | None = None,
    ) -> answers.Recorded:
        """Record that a key has a value over a range of time

        :param key: A name such as db.port
        :param value: Text, or any JSON
        :param json_value: Read a text value as JSON
        :param valid_from: When it became true (default: now)
        :param valid_to: When it stops being true: a time, `next` (the next change) or `forever`
        :param source: Where it comes from: a file of the project, a link or any text
        :param agent: Who is writing (default: $ENTRY_AGENT)
        :param allow_secret: Store it even if it looks like a credential; answers still mask it
        """
        return self._call(
            answers.Recorded,
            "set_fact",
            {"key": key, "value": value},
            {"json_value": json_value, "valid_from": valid_from, "valid_to": valid_to, "source": source, "agent": agent, "allow_secret": allow_secret},
        )

    def retract_fact(
        self,
        key: str,
        *,
        valid_from: When | None = None,
        valid_to: When | None = None,
        source: PathText | None = None,
        agent: str | None = None,
    ) -> answers.Recorded:
        """Record that a key has no value over a range of time

        :param valid_from: From when it has no value (default: now)
        :param valid_to: Until when: a time, `next` (the next change) or `forever`
        :param source: Why: a file of the project, a link or any text
        :param agent: Who is writing (default: $ENTRY_AGENT)
        """
        return self._call(
            answers.Recorded,
            "retract_fact",
            {"key": key},
            {"valid_from": valid_from, "valid_to": valid_to, "source": source, "agent": agent},
        )

    def fact_history(
        self,
        key: str,
        *,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Facts:
        """Give every version of a key, in the order in which they became known; with `at`, those about that time

        :param limit: The most versions to give, keeping the latest; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Facts,
            "fact_history",
            {"key": key},
            {"limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def diff_facts(
        self,
        since: When | None = None,
        until: When | None = None,
        *,
        prefix: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.FactDiff:
        """Compare what was known at two times

        :param since: The earlier known-at time (default: 24 hours before the later)
        :param until: The later known-at time (default: `known_at`, or now)
        :param prefix: Only keys that start with this
        :param limit: The most changes to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.FactDiff,
            "diff_facts",
            {},
            {"since": since, "until": until, "prefix": prefix, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def import_facts(
        self,
        file: PathText | None = None,
        *,
        content: str | None = None,
        keep_recorded_at: bool | None = None,
        agent: str | None = None,
        allow_secret: bool | None = None,
    ) -> answers.Imported:
        """Import facts from CSV or JSON Lines; all rows land or none

        :param file: A file with the columns key, value, valid_from, valid_to and source
        :param content: The rows themselves, in place of a file
        :param keep_recorded_at: Take each row's stamp from its `recorded_at`; only for keys that have no records yet
        :param agent: Who is writing (default: $ENTRY_AGENT)
        :param allow_secret: Store it even if it looks like a credential; answers still mask it
        """
        return self._call(
            answers.Imported,
            "import_facts",
            {},
            {"file": file, "content": content, "keep_recorded_at": keep_recorded_at, "agent": agent, "allow_secret": allow_secret},
        )

    def export_facts(
        self,
        prefix: str | None = None,
        *,
        format: typing.Literal["jsonl", "csv"] | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.ExportedFacts:
        """Write every version of every fact as rows, with both ranges

        :param prefix: Only keys that start with this
        :param format: JSON Lines (the default) or CSV
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.ExportedFacts,
            "export_facts",
            {},
            {"prefix": prefix, "format": format, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def brief(
        self,
        *,
        about: str | None = None,
        budget: int | None = None,
        hook: bool | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Brief:
        """Say what an agent should know when it starts: the date, the latest work, follow-ups and facts

        :param about: Favour what bears on this task
        :param budget: The most characters to use (default: 6000)
        :param hook: Stay within the 10,000 characters that a start hook can pass on
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Brief,
            "brief",
            {},
            {"about": about, "budget": budget, "hook": hook, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def list_tools(
        self,
        *,
        strict: bool | None = None,
        as_of: When | None = None,
    ) -> answers.ToolList:
        """List the tools that a model can be given

        :param strict: Make every field required and nullable, as OpenAI's strict mode wants
        :param as_of: Only those that read, for a journal whose present is this time
        """
        return self._call(
            answers.ToolList,
            "list_tools",
            {},
            {"strict": strict, "as_of": as_of},
        )

    def call_tool(
        self,
        name: str,
        input: str,
        *,
        as_of: When | None = None,
    ) -> answers.ToolReply:
        """Answer a model's call of one of the tools

        :param input: Its arguments: a JSON object, as text
        :param as_of: Answer as a journal whose present is this time
        """
        return self._call(
            answers.ToolReply,
            "call_tool",
            {"name": name, "input": input},
            {"as_of": as_of},
        )

    def audit(
        self,
        files: abc.Sequence[PathText] | None = None,
        *,
        since: When | None = None,
        strict: bool | None = None,
        fix: bool | None = None,
        dismiss: abc.Sequence[str] | None = None,
        review: bool | None = None,
        confirm: abc.Sequence[str] | None = None,
        prompt: bool | None = None,
        reply: str | None = None,
        asked: abc.Sequence[str] | None = None,
        name: str | None = None,
        note: str | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
        judge: abc.Callable[[str], str] | None = None,
    ) -> answers.Audit:
        """Find the lines of CLAUDE.md and other standing documents that are no longer true

        :param files: Documents, or folders that have some (default: those in entry.toml, else all that agents load, and README.md)
        :param since: Hold every line against all from this time on, whatever its own date
        :param strict: Fail on inferred findings too
        :param fix: Rewrite renamed paths and pinned values, and nothing else
        :param dismiss: Hide this finding until there is newer evidence
        :param review: Add the suspects: lines whose subject has changed, with what changed
        :param confirm: Record that these suspects are still true
        :param prompt: Give the prompt that a judge of the suspects would get
        :param reply: Record a judge's reply to that: lines of `ID true`, `ID stale` or `ID unsure`
        :param asked: With a reply: as the question gave them
        :param name: With a reply: the judge's name
        :param note: Why it is dismissed or confirmed
        :param limit: The most findings to give, and the most suspects; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        :param judge: Takes a prompt and gives a model's reply, whose verdicts are recorded
        """
        return self._call(
            answers.Audit,
            "audit",
            {},
            {"files": files, "since": since, "strict": strict, "fix": fix, "dismiss": dismiss, "review": review, "confirm": confirm, "prompt": prompt, "reply": reply, "asked": asked, "name": name, "note": note, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt, "judge": judge},
        )

    def changes(
        self,
        *,
        since: When | None = None,
        limit: int | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Changes:
        """Say what became known since a time: entries, facts and closed follow-ups

        :param since: The system time to compare with (default: 24 hours before `known_at`)
        :param limit: The most changes of each sort to give; 0 for all
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Changes,
            "changes",
            {},
            {"since": since, "limit": limit, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def overview(
        self,
        *,
        extent: bool | None = None,
        at: When | None = None,
        known_at: When | None = None,
        by_stamp: bool | None = None,
        as_of: When | None = None,
        receipt: PathText | None = None,
    ) -> answers.Overview:
        """Count the entries of each partition

        :param extent: Also say when knowledge changed, which keys facts have had, and what is read
        :param at: Event time: answer for this moment (default: now, or the known-at time)
        :param known_at: System time: use only what was known at this moment
        :param by_stamp: Count facts and marks from when anyone recorded them, and not from when this checkout had them
        :param as_of: For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates
        :param receipt: Save the answer and all that it used to this file, for `replay`
        """
        return self._call(
            answers.Overview,
            "overview",
            {},
            {"extent": extent, "at": at, "known_at": known_at, "by_stamp": by_stamp, "as_of": as_of, "receipt": receipt},
        )

    def replay(
        self,
        file: PathText,
        *,
        to_file: PathText | None = None,
    ) -> answers.Replayed:
        """Run a receipt again from its own inputs, and say whether the answer is identical

        :param file: A file that `receipt` saved
        :param to_file: Also save it here, with all its inputs in the one file
        """
        return self._call(
            answers.Replayed,
            "replay",
            {"file": file},
            {"to_file": to_file},
        )

    def export(
        self,
        file: PathText | None = None,
        *,
        history: bool | None = None,
        since: When | None = None,
    ) -> answers.Exported:
        """Bundle the entries and the ledger into one file that opens without git

        :param file: Where to write it (default: give it in the answer)
        :param history: Add the committed versions, for `known_at`. They hold text that has since been deleted
        :param since: Only the files with entries from this time on
        """
        return self._call(
            answers.Exported,
            "export",
            {},
            {"file": file, "history": history, "since": since},
        )

    def trust(
        self,
        *,
        revoke: bool | None = None,
    ) -> answers.Trusted:
        """Allow this project the journals and documents that it names outside its repository, and its remote

        :param revoke: Take back all that was allowed
        """
        return self._call(
            answers.Trusted,
            "trust",
            {},
            {"revoke": revoke},
        )

    def redact(
        self,
        *,
        text: str | None = None,
        found: bool | None = None,
    ) -> answers.Redacted:
        """Remove a secret from entries, ledger, receipts and cache, and keep it out of answers about the past

        :param text: The text to remove. Each line of it is removed wherever it stands
        :param found: Remove every secret that `check` names
        """
        return self._call(
            answers.Redacted,
            "redact",
            {},
            {"text": text, "found": found},
        )

    def check(
        self,
        *,
        repair: bool | None = None,
    ) -> answers.Checked:
        """Look for damaged, misplaced and undated files, and verify the ledger

        :param repair: Restore damaged ledger files from git, or set them aside
        """
        return self._call(
            answers.Checked,
            "check",
            {},
            {"repair": repair},
        )

    def setup(
        self,
        client: typing.Literal["claude", "codex", "gemini", "copilot", "opencode", "cursor"] | None = None,
        *,
        dry_run: bool | None = None,
        remove: bool | None = None,
        force: bool | None = None,
        program: str | None = None,
    ) -> answers.SetUp:
        """Give coding agents the skill, the MCP server and the hooks

        :param client: Which (default: those that the project uses)
        :param dry_run: Say what would change, and change nothing
        :param remove: Take out what setup puts in
        :param force: Replace or remove a skill or plugin that has been edited
        :param program: The program for the agent to run (default: `entry`, from its PATH)
        """
        return self._call(
            answers.SetUp,
            "setup",
            {},
            {"client": client, "dry_run": dry_run, "remove": remove, "force": force, "program": program},
        )

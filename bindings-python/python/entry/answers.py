# Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.
"""The answers that operations give, with the field names of the command's JSON."""

import datetime as dt
import typing

from ._record import Record

__all__ = [
    "Status",
    "Claim",
    "Attempt",
    "Carried",
    "Evidence",
    "Excerpt",
    "FollowUp",
    "Added",
    "Advanced",
    "Basis",
    "Checkout",
    "Counts",
    "Mention",
    "Pause",
    "Survey",
    "ProblemKind",
    "Problem",
    "Agenda",
    "FindingKind",
    "Finding",
    "Fix",
    "Suspect",
    "Question",
    "Opinion",
    "Judged",
    "AuditedRepository",
    "Unmentioned",
    "AuditedDocument",
    "Audit",
    "Brief",
    "EntryChangeKind",
    "EntryChange",
    "FactChange",
    "Changes",
    "Checked",
    "Code",
    "Created",
    "DatedNotes",
    "Difference",
    "EntrySummary",
    "Searched",
    "Explanation",
    "Exported",
    "ExportedFacts",
    "Extent",
    "Rival",
    "Fact",
    "FactDiff",
    "Facts",
    "Highlight",
    "Hit",
    "Found",
    "Imported",
    "Initialized",
    "InstalledSkill",
    "LateRecord",
    "Listing",
    "Marked",
    "Outcome",
    "PartitionCount",
    "Overview",
    "Place",
    "Recorded",
    "Redacted",
    "Replayed",
    "Review",
    "SetupFile",
    "SetUp",
    "Shown",
    "Synced",
    "ToolDefinition",
    "ToolList",
    "ToolReply",
    "Trusted",
]


Status: typing.TypeAlias = typing.Literal["open", "likely_done", "blocked", "deferred", "done", "dropped", "expired"]


class Claim(Record):
    """An agent's hold on a follow-up."""
    __slots__ = ("agent", "since", "until",)
    agent: str | None
    since: dt.datetime
    until: dt.datetime


class Attempt(Record):
    """What an agent noted when it gave a follow-up back."""
    __slots__ = ("agent", "at", "note",)
    agent: str | None
    at: dt.datetime
    note: str


class Carried(Record):
    __slots__ = ("times", "since",)
    times: int
    """How often it has been written, this time included."""
    since: str
    """The partition in which it was first written."""


class Evidence(Record):
    """A line that bears on a verdict."""
    __slots__ = ("path", "line", "text",)
    path: str
    line: int
    text: str


class Excerpt(Record):
    """A line or sentence that a reader needs for a verdict."""
    __slots__ = ("path", "line", "heading", "text",)
    path: str
    """A file, or `commit:HASH`."""
    line: int
    heading: str | None
    """The nearest heading above it, or for a line of code or a commit, what it shows."""
    text: str


class FollowUp(Record):
    __slots__ = ("id", "text", "path", "line", "status", "kind", "journal", "partition", "date", "age", "horizon", "expires", "author", "due", "priority", "blocked_by", "deferred_until", "reason", "claim", "attempts", "carried", "evidence", "inferred", "excerpts",)
    id: str
    text: str
    path: str
    line: int
    status: Status
    kind: str
    journal: str
    partition: str
    date: dt.date | None
    """The day on which it was written."""
    age: str
    """How long before `at` it was written, in words."""
    horizon: str
    """Such as `3d`, `3p` (partitions) or `until-done`."""
    expires: dt.datetime | None
    """Its last instant, if its horizon counts days."""
    author: str | None
    """Who wrote its entry."""
    due: dt.date | None
    priority: int | None
    """From 0, the most urgent, to 3. One that has none ranks as 2."""
    blocked_by: list[str]
    """The ids of the unclosed follow-ups that it needs."""
    deferred_until: dt.datetime | None
    reason: str | None
    """Why it is blocked or deferred."""
    claim: Claim | None
    """Set while an agent holds it."""
    attempts: list[Attempt]
    """The notes of agents that gave it back, oldest first."""
    carried: Carried | None
    """Set if it had been written before and was carried forward."""
    evidence: list[Evidence]
    """The lines that finish it or seem to, strongest first."""
    inferred: bool
    """Whether its status rests on later text alone, with no tick, mark or `Closes:` line."""
    excerpts: list[Excerpt]
    """In a review and with a claim: the lines that bear on it, the most telling first."""


class Added(Record):
    __slots__ = ("id", "item", "ignored",)
    id: str
    item: FollowUp
    ignored: bool
    """Whether git ignores its file, so that it would never be committed."""


class Advanced(Record):
    __slots__ = ("partition", "path", "ignored",)
    partition: str
    path: str
    ignored: bool
    """Whether git ignores that path, so that it would never be committed."""


Basis: typing.TypeAlias = typing.Literal["reflog", "first_parent", "dates"]
"""What says which entries were known at a time."""


class Checkout(Record):
    """The commit from which a journal was read."""
    __slots__ = ("journal", "commit", "basis", "since",)
    journal: str
    commit: str
    """Empty if entries counted from their own dates."""
    basis: Basis
    since: dt.datetime
    """Since when the checkout had held it."""


class Counts(Record):
    __slots__ = ("open", "likely_done", "blocked", "deferred", "done", "dropped", "expired", "ready", "expiring", "unconfirmed", "to_review",)
    open: int
    likely_done: int
    blocked: int
    deferred: int
    done: int
    dropped: int
    expired: int
    ready: int
    """Of the open, those that could be claimed now."""
    expiring: int
    """Of the open, those whose last day this is."""
    unconfirmed: int
    """Of the done, those that only inference closed. `review` lists them."""
    to_review: int
    """All that `review` lists."""


class Mention(Record):
    """A follow-up in short."""
    __slots__ = ("id", "text", "path", "line",)
    id: str
    text: str
    path: str
    line: int


class Pause(Record):
    __slots__ = ("date", "age",)
    date: dt.date
    """The day of the newest entry."""
    age: str


class Survey(Record):
    """What the journals hold, for when an answer is empty."""
    __slots__ = ("folders", "partitions", "undated", "newest", "newest_age",)
    folders: list[str]
    """The folders that were read."""
    partitions: int
    undated: int
    """Markdown files that were skipped because they have no date."""
    newest: str | None
    """The newest partition that has an entry, whatever the time asked for."""
    newest_age: str | None


ProblemKind: typing.TypeAlias = typing.Literal["unreadable", "damaged_ledger", "missing_record", "conflict_markers", "unclosed_fence", "too_long", "secret", "untrusted", "no_history", "unfinished", "impossible_date", "ambiguous_date", "conflict_copy", "invalid_bytes", "unknown_kind", "extra_folder", "link", "backup", "other_day", "undated"]


class Problem(Record):
    __slots__ = ("path", "line", "kind", "damage", "message",)
    path: str
    line: int
    kind: ProblemKind
    damage: bool
    """Whether something may be lost or misread until a person mends it."""
    message: str


class Agenda(Record):
    __slots__ = ("at", "known_at", "commits", "items", "omitted", "counts", "expiring", "expired", "expired_since", "paused", "survey", "claimed", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    items: list[FollowUp]
    omitted: int
    """How many more items the limit left out."""
    counts: Counts
    """How many there are of each status, listed or not. Repeats count once unless `all` is set."""
    expiring: list[Mention]
    """The open ones whose last day this is."""
    expired: list[Mention]
    """The expired ones that were counted, newest first. A limit applies to these two lists too."""
    expired_since: str | None
    """A value for `since` that lists the expired ones that were counted."""
    paused: Pause | None
    """Set after a long pause: the items are those that were open at the newest entry."""
    survey: Survey | None
    """What the journal holds; given when nothing is listed."""
    claimed: bool | None
    """With `claim`, whether an item was free."""
    warnings: list[Problem]


FindingKind: typing.TypeAlias = typing.Literal["pinned_fact", "superseded_entry", "missing_entry", "source_changed", "contested_fact", "now_done", "reopened", "renamed", "removed", "value_changed", "path_gone", "path_renamed", "path_unknown", "script_gone", "script_unknown", "dependency_gone", "other_version", "name_gone", "other_value", "other_count", "now_exists", "judged_stale"]
"""How a line has gone stale."""


class Finding(Record):
    """A line that is no longer true, or seems so."""
    __slots__ = ("id", "path", "line", "kind", "certain", "message", "text", "written", "age", "stale_since", "evidence", "fixable",)
    id: str
    """Stays the same while the line's text does."""
    path: str
    line: int
    kind: FindingKind
    certain: bool
    message: str
    """What is wrong, in a sentence."""
    text: str
    """The stale line."""
    written: dt.datetime | None
    """When the line was written, if that is known."""
    age: str | None
    """How long before `at` that was, in words."""
    stale_since: dt.date | None
    """The day of the first evidence."""
    evidence: list[Evidence]
    """The commits and newer lines that contradict it, strongest first."""
    fixable: bool
    """Whether `fix` would apply its rename."""


class Fix(Record):
    """A pinned value or a renamed path that was rewritten."""
    __slots__ = ("path", "line", "key", "old", "new",)
    path: str
    line: int
    key: str
    """The fact, or `path`."""
    old: str
    new: str


class Suspect(Record):
    """A line whose subject has changed since it was written."""
    __slots__ = ("id", "path", "line", "text", "excerpts",)
    id: str
    """Stays the same while the line's text does."""
    path: str
    line: int
    text: str
    excerpts: list[Excerpt]
    """The commits, changed lines and entries that bear on it."""


class Question(Record):
    """What to ask a judge."""
    __slots__ = ("prompt", "asked",)
    prompt: str
    asked: list[str]
    """Each item's id with a hash of its excerpts, to be handed back with the reply."""


Opinion: typing.TypeAlias = typing.Literal["done", "open", "unsure", "stale", "true"]


class Judged(Record):
    __slots__ = ("id", "text", "verdict",)
    id: str
    text: str
    verdict: Opinion


class AuditedRepository(Record):
    __slots__ = ("place", "commit", "files", "newer_commits", "checked", "gaps",)
    place: str
    """The document's path from the top of the repository."""
    commit: str
    files: int
    newer_commits: int
    """How many commits are newer than half of the document's lines."""
    checked: int
    """How many paths, commands, names and packages were looked up."""
    gaps: list[str]
    """What could not be looked at."""


class Unmentioned(Record):
    __slots__ = ("path", "title", "date",)
    path: str
    title: str
    date: dt.date | None


class AuditedDocument(Record):
    __slots__ = ("path", "lines", "findings", "suspects", "written", "mostly_written", "repository", "entries", "newer_entries", "unmentioned",)
    path: str
    lines: int
    """How many lines it has that are not blank, and how many findings and suspects."""
    findings: int
    suspects: int
    written: dt.datetime | None
    """When its newest line was written."""
    mostly_written: dt.datetime | None
    """By when half of its lines were."""
    repository: AuditedRepository | None
    """What it was held against, if it lies in a repository with a commit."""
    entries: int
    """How many entries were held against any of its lines."""
    newer_entries: int
    """How many are newer than all its lines, or than `since`."""
    unmentioned: Unmentioned | None
    """The latest of those whose file name and title it does not hold."""


class Audit(Record):
    __slots__ = ("at", "known_at", "since", "commits", "findings", "omitted", "dismissed", "failed", "fixed", "suspects", "question", "verdicts", "documents", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    since: dt.datetime | None
    """From when entries counted against every line, if the request said."""
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    findings: list[Finding]
    """The certain ones first, then by document and line."""
    omitted: int
    """How many more the limit left out."""
    dismissed: int
    """How many are hidden because someone dismissed them."""
    failed: bool
    """Whether there is a certain finding, or with `strict` any."""
    fixed: list[Fix]
    suspects: list[Suspect]
    """With `review`, most suspicious first. Each document has their whole number."""
    question: Question | None
    """Set if a prompt was asked for and there is something to ask."""
    verdicts: list[Judged]
    """What has just been confirmed or judged."""
    documents: list[AuditedDocument]
    warnings: list[Problem]


class Brief(Record):
    __slots__ = ("at", "known_at", "commits", "text", "shortened", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    text: str
    shortened: bool
    """Whether the text had to leave something out; it says what."""
    warnings: list[Problem]


EntryChangeKind: typing.TypeAlias = typing.Literal["added", "edited", "removed", "backdated"]


class EntryChange(Record):
    __slots__ = ("change", "path", "line", "title", "date", "time", "age", "partition", "kind", "author", "journal", "supersedes",)
    change: EntryChangeKind
    path: str
    line: int
    """Where it starts: 1, unless its file holds many days."""
    title: str
    date: dt.date | None
    """Unknown only for an undated entry in a counter partition."""
    time: dt.datetime | None
    """The time written in it, if any."""
    age: str
    """How long before `at` it was written, in words."""
    partition: str
    kind: str
    author: str | None
    journal: str
    supersedes: list[str]
    """The entries that it replaces."""


class FactChange(Record):
    """A stretch of valid time about which the belief changed."""
    __slots__ = ("key", "valid_from", "valid_to", "before", "after", "recorded_at", "correction", "agent", "source",)
    key: str
    valid_from: dt.datetime
    valid_to: dt.datetime | None
    before: typing.Any
    """`null` for no value, as is `after`."""
    after: typing.Any
    recorded_at: dt.datetime
    correction: bool
    """Whether it changes what had been believed about a time before it was recorded."""
    agent: str | None
    source: str | None


class Changes(Record):
    __slots__ = ("at", "known_at", "since", "from_history", "commits", "entries", "facts", "closed", "omitted",)
    at: dt.datetime
    known_at: dt.datetime
    since: dt.datetime
    from_history: bool
    """False outside git, where only entries dated from `since` on can be told to be new."""
    commits: list[Checkout]
    """The commit that each journal was at then."""
    entries: list[EntryChange]
    """Newest first."""
    facts: list[FactChange]
    closed: list[FollowUp]
    """The follow-ups that have been finished or dropped since."""
    omitted: int
    """How many more the limit left out."""


class Checked(Record):
    __slots__ = ("ok", "entries", "ledger_files", "repairs", "problems",)
    ok: bool
    """False if any problem is damage."""
    entries: int
    """How many entries were read."""
    ledger_files: int
    """How many ledger files were verified."""
    repairs: list[str]
    """What `repair` did."""
    problems: list[Problem]
    """Damage first."""


Code: typing.TypeAlias = typing.Literal["usage", "invalid_time", "invalid_input", "invalid_config", "not_found", "already_exists", "ambiguous", "too_large", "no_history", "damaged_ledger", "damaged_cache", "newer_format", "io", "taken", "closed", "blocked", "unreachable", "judge_failed", "secret", "untrusted", "busy"]
"""What went wrong, as a name that programs can rely on."""


class Created(Record):
    __slots__ = ("path", "title", "partition", "journal", "ignored", "follow_ups", "may_close",)
    path: str
    title: str
    partition: str
    journal: str
    ignored: bool
    """Whether git ignores that path, so that it would never be committed."""
    follow_ups: list[FollowUp]
    """Those that it leaves, with their ids and when they expire."""
    may_close: list[FollowUp]
    """Earlier ones that it seems to finish, likeliest first, and that nothing has closed for certain."""


class DatedNotes(Record):
    """A folder of dated notes."""
    __slots__ = ("path", "entries", "first", "last", "undated", "adopted",)
    path: str
    entries: int
    first: dt.date | None
    """The days of the oldest and the newest."""
    last: dt.date | None
    undated: int
    """How many Markdown files in it have no date that can be read."""
    adopted: bool
    """Whether it is one of the project's journals."""


class Difference(Record):
    __slots__ = ("field", "stated", "replayed",)
    field: str
    """A place in the answer, such as `items[0].status`."""
    stated: typing.Any
    replayed: typing.Any


class EntrySummary(Record):
    __slots__ = ("path", "line", "title", "date", "time", "age", "partition", "kind", "author", "journal", "supersedes",)
    path: str
    line: int
    """Where it starts: 1, unless its file holds many days."""
    title: str
    date: dt.date | None
    """Unknown only for an undated entry in a counter partition."""
    time: dt.datetime | None
    """The time written in it, if any."""
    age: str
    """How long before `at` it was written, in words."""
    partition: str
    kind: str
    author: str | None
    journal: str
    supersedes: list[str]
    """The entries that it replaces."""


class Searched(Record):
    """Where completion was looked for."""
    __slots__ = ("start", "end", "entries",)
    start: dt.datetime | None
    """When the follow-up was written."""
    end: dt.datetime
    entries: int
    """How many other entries lie in the window."""


class Explanation(Record):
    __slots__ = ("at", "known_at", "commits", "item", "window", "reasons", "repeats",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    item: FollowUp
    window: Searched
    reasons: list[str]
    repeats: list[Evidence]
    """The other places where it is written, oldest first."""


class Exported(Record):
    __slots__ = ("ignored", "files", "versions", "path", "bundle",)
    ignored: int
    """How many files it leaves out because git ignores them. A file that git would not commit has them."""
    files: int
    """How many files it holds as they are now, ledger files included."""
    versions: int
    """How many committed versions of files it holds."""
    path: str | None
    bundle: str | None
    """The bundle as text, unless it was written to `path`."""


class ExportedFacts(Record):
    __slots__ = ("at", "known_at", "rows", "content",)
    at: dt.datetime
    known_at: dt.datetime
    rows: int
    content: str


class Extent(Record):
    """All that was known by `known_at`, whatever `at` is."""
    __slots__ = ("is_project", "has_history", "moments", "fact_days", "keys", "paths",)
    is_project: bool
    """Whether the root has settings or a journal's folder."""
    has_history: bool
    """Whether git has every journal, so that `known_at` works on entries."""
    moments: list[dt.datetime]
    """When the branch moved or the ledger was written to, oldest first."""
    fact_days: list[dt.date]
    """The days on which a fact's range starts or ends, oldest first."""
    keys: list[str]
    """Every key that has been written, with a value today or not."""
    paths: list[str]
    """The folders and files that answers depend on."""


class Rival(Record):
    __slots__ = ("id", "value", "valid_from", "valid_to", "recorded_at", "agent",)
    id: str
    value: typing.Any
    """`null` for a retraction."""
    valid_from: dt.datetime
    valid_to: dt.datetime | None
    recorded_at: dt.datetime
    agent: str | None


class Fact(Record):
    """One version of a fact. Both ranges include their start and not their end; `null` is no end."""
    __slots__ = ("key", "value", "valid_from", "valid_to", "known_from", "known_to", "source", "source_hash", "agent", "id", "recorded_at", "contested", "rivals",)
    key: str
    value: typing.Any
    valid_from: dt.datetime
    valid_to: dt.datetime | None
    known_from: dt.datetime
    """Since when this value has been believed for exactly this range."""
    known_to: dt.datetime | None
    source: str | None
    source_hash: str | None
    """The hash that the source had, if it is a file."""
    agent: str | None
    id: str
    """The record that gave the value."""
    recorded_at: dt.datetime
    """That record's stamp. Earlier than `known_from` if a later write cut the range."""
    contested: bool
    """Whether two writers gave this key different values without seeing each other."""
    rivals: list[Rival]
    """The other records of that contest."""


class FactDiff(Record):
    __slots__ = ("at", "known_at", "since", "changes", "omitted",)
    at: dt.datetime
    known_at: dt.datetime
    since: dt.datetime
    changes: list[FactChange]
    """For all of valid time, unless `at` was given."""
    omitted: int
    """How many more the limit left out."""


class Facts(Record):
    __slots__ = ("at", "known_at", "facts", "omitted",)
    at: dt.datetime
    known_at: dt.datetime
    facts: list[Fact]
    omitted: int
    """How many more the limit left out."""


class Highlight(Record):
    """A match in a hit's text, counted in Unicode code points. The end is not included."""
    __slots__ = ("start", "end",)
    start: int
    end: int


class Hit(Record):
    __slots__ = ("path", "line", "text", "highlights", "score", "title", "date", "age", "partition", "kind", "author", "journal", "superseded_by",)
    path: str
    line: int
    """The line that has the most of the query."""
    text: str
    highlights: list[Highlight]
    score: float
    title: str
    date: dt.date | None
    age: str
    """How long before `at` it was written, in words."""
    partition: str
    kind: str
    author: str | None
    journal: str
    superseded_by: str | None
    """The latest entry that replaces this one."""


class Found(Record):
    __slots__ = ("at", "known_at", "hits", "omitted", "facts", "more_facts", "commits", "survey", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    hits: list[Hit]
    """One for each entry."""
    omitted: int
    """How many more the limit left out."""
    facts: list[Fact]
    """By key, the facts that hold and have every word in their key or value. None with a filter."""
    more_facts: bool
    """Whether the limit left some out."""
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    survey: Survey | None
    """What the journal holds; given when nothing is found."""
    warnings: list[Problem]


class Imported(Record):
    __slots__ = ("id", "recorded_at", "path", "rows", "keys", "skipped", "ignored_columns", "ignored",)
    id: str | None
    """`null`, like `recorded_at` and `path`, if there were no rows."""
    recorded_at: dt.datetime | None
    path: str | None
    rows: int
    keys: int
    skipped: int
    """Rows with a `known_to`, which are no longer believed; `keep_recorded_at` imports them too."""
    ignored_columns: list[str]
    ignored: bool
    """Whether git ignores the path, so that it would never be committed."""


class Initialized(Record):
    __slots__ = ("path", "timezone", "by", "created", "kept_reflog", "found",)
    path: str
    """The folder of the journal that is written to."""
    timezone: str
    by: str | None
    created: bool
    """False if `entry.toml` was there already."""
    kept_reflog: bool
    """Whether it has told git never to expire this repository's reflog, on which `known_at` rests."""
    found: list[DatedNotes]
    """The journals that have entries, then the other folders of dated notes."""


class InstalledSkill(Record):
    __slots__ = ("path", "changed",)
    path: str
    changed: bool
    """False if the same skill was there already."""


class LateRecord(Record):
    """A record that the answer of a receipt could not have known, though its stamp is earlier."""
    __slots__ = ("id", "recorded_at", "op", "key", "value", "agent", "path",)
    id: str
    recorded_at: dt.datetime
    op: str
    """`set`, `retract`, `done` and so on."""
    key: str
    """A fact's key, or a follow-up's id."""
    value: typing.Any
    agent: str | None
    path: str


class Listing(Record):
    __slots__ = ("at", "known_at", "commits", "entries", "omitted", "survey", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    entries: list[EntrySummary]
    omitted: int
    """How many more entries the limit left out."""
    survey: Survey | None
    """What the journal holds; given when nothing is listed."""
    warnings: list[Problem]


class Marked(Record):
    __slots__ = ("item", "others", "record", "recorded_at", "path", "ignored", "unsent",)
    item: FollowUp
    """The follow-up as it stands after the mark."""
    others: list[FollowUp]
    """The same for any further ids that were given."""
    record: str
    """The id of the mark's record."""
    recorded_at: dt.datetime
    path: str
    """The ledger file that was written."""
    ignored: bool
    """Whether git ignores that path, so that it would never be committed."""
    unsent: str | None
    """Why the remote does not have it yet."""


Outcome: typing.TypeAlias = typing.Literal["created", "updated", "removed", "unchanged", "kept"]


class PartitionCount(Record):
    __slots__ = ("partition", "is_day", "entries",)
    partition: str
    is_day: bool
    entries: int


class Overview(Record):
    __slots__ = ("at", "known_at", "commits", "timezone", "partitions", "extent",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    timezone: str
    partitions: list[PartitionCount]
    """Those that have entries: days, then counters, each oldest first."""
    extent: Extent | None


class Place(Record):
    __slots__ = ("path", "line",)
    path: str
    line: int


class Recorded(Record):
    __slots__ = ("id", "recorded_at", "key", "value", "valid_from", "valid_to", "replaced", "path", "ignored",)
    id: str
    recorded_at: dt.datetime
    key: str
    value: typing.Any
    """`null` for a retraction."""
    valid_from: dt.datetime
    valid_to: dt.datetime | None
    replaced: list[Fact]
    """What had been believed about that range."""
    path: str
    """The ledger file that was written."""
    ignored: bool
    """Whether git ignores that path, so that it would never be committed."""


class Redacted(Record):
    __slots__ = ("places", "elsewhere", "commits", "records",)
    places: list[Place]
    """Where `[redacted]` now stands."""
    elsewhere: list[Place]
    """Files that are not ours to change, and files whose names have it."""
    commits: list[str]
    """The commits whose files or message still hold it, newest first. Whoever has one has the secret."""
    records: list[str]
    """The files that record this redaction. Commit them, so that every clone respects it."""


class Replayed(Record):
    __slots__ = ("identical", "altered", "redacted", "operation", "at", "known_at", "engine", "replayed_by", "answer", "differences", "late_records",)
    identical: bool
    """True if the receipt is intact and gives its answer again."""
    altered: bool
    """Whether the receipt was changed after it was saved."""
    redacted: bool
    """Whether `redact` has taken text out of it. Its answer is then that of the remaining text."""
    operation: str
    at: dt.datetime
    known_at: dt.datetime
    engine: str
    """The version of entry that saved it, and the one that ran it now."""
    replayed_by: str
    answer: typing.Any
    """The answer that the receipt states."""
    differences: list[Difference]
    """The first 50."""
    late_records: list[LateRecord]
    """Stamped before the receipt's `known_at`, and brought to this checkout after it was saved."""


class Review(Record):
    __slots__ = ("at", "known_at", "commits", "items", "omitted", "question", "verdicts", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    items: list[FollowUp]
    """Likeliest first."""
    omitted: int
    """How many more the limit left out."""
    question: Question | None
    """Set if a prompt was asked for and there is something to ask."""
    verdicts: list[Judged]
    """What a judge has just decided."""
    warnings: list[Problem]


class SetupFile(Record):
    __slots__ = ("path", "purpose", "outcome",)
    path: str
    purpose: str
    """What it holds for the agent."""
    outcome: Outcome


class SetUp(Record):
    __slots__ = ("dry_run", "files", "kept_reflog", "approvals",)
    dry_run: bool
    files: list[SetupFile]
    kept_reflog: bool
    """Whether it has told git never to expire this repository's reflog, on which `known_at` rests."""
    approvals: list[str]
    """What the user must still allow in each client."""


class Shown(Record):
    __slots__ = ("at", "known_at", "commits", "path", "line", "title", "date", "time", "age", "partition", "kind", "author", "journal", "supersedes", "text", "warnings",)
    at: dt.datetime
    known_at: dt.datetime
    commits: list[Checkout]
    """For an earlier `known_at`, the commit from which each journal was read."""
    path: str
    line: int
    """Where it starts: 1, unless its file holds many days."""
    title: str
    date: dt.date | None
    """Unknown only for an undated entry in a counter partition."""
    time: dt.datetime | None
    """The time written in it, if any."""
    age: str
    """How long before `at` it was written, in words."""
    partition: str
    kind: str
    author: str | None
    journal: str
    supersedes: list[str]
    """The entries that it replaces."""
    text: str
    """Its Markdown. Records timed after `at` are blank, so that line numbers still hold."""
    warnings: list[Problem]


class Synced(Record):
    __slots__ = ("remote", "received", "sent",)
    remote: str | None
    """Null if entry.toml names none, so that nothing was done."""
    received: int
    """How many writes came, and how many went."""
    sent: int


class ToolDefinition(Record):
    __slots__ = ("name", "description", "parameters", "read_only",)
    name: str
    description: str
    parameters: typing.Any
    """A JSON Schema."""
    read_only: bool


class ToolList(Record):
    __slots__ = ("instructions", "tools",)
    instructions: str
    """What a model should know of them all."""
    tools: list[ToolDefinition]


class ToolReply(Record):
    __slots__ = ("text", "is_error",)
    text: str
    """For the model: JSON, or the brief."""
    is_error: bool
    """Whether that is an error, which the model can act on."""


class Trusted(Record):
    __slots__ = ("paths", "remotes", "revoked",)
    paths: list[str]
    """The places that are now allowed and were not before, with links resolved."""
    remotes: list[str]
    """The same for the addresses of the remote."""
    revoked: bool

// Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.

import type * as values from "./values.js";

export type Status = "open" | "likely_done" | "blocked" | "deferred" | "done" | "dropped" | "expired";

/** An agent's hold on a follow-up. */
export interface Claim {
  agent: string | null;
  since: values.Instant;
  until: values.Instant;
}

/** What an agent noted when it gave a follow-up back. */
export interface Attempt {
  agent: string | null;
  at: values.Instant;
  note: string;
}

export interface Carried {
  /** How often it has been written, this time included. */
  times: number;
  /** The partition in which it was first written. */
  since: string;
}

/** A line that bears on a verdict. */
export interface Evidence {
  path: string;
  line: number;
  text: string;
}

/** A line or sentence that a reader needs for a verdict. */
export interface Excerpt {
  /** A file, or `commit:HASH`. */
  path: string;
  line: number;
  /** The nearest heading above it, or for a line of code or a commit, what it shows. */
  heading: string | null;
  text: string;
}

export interface FollowUp {
  id: string;
  text: string;
  path: string;
  line: number;
  status: Status;
  kind: string;
  journal: string;
  partition: string;
  /** The day on which it was written. */
  date: values.Day | null;
  /** How long before `at` it was written, in words. */
  age: string;
  /** Such as `3d`, `3p` (partitions) or `until-done`. */
  horizon: string;
  /** Its last instant, if its horizon counts days. */
  expires: values.Instant | null;
  /** Who wrote its entry. */
  author: string | null;
  due: values.Day | null;
  /** From 0, the most urgent, to 3. One that has none ranks as 2. */
  priority: number | null;
  /** The ids of the unclosed follow-ups that it needs. */
  blocked_by: Array<string>;
  deferred_until: values.Instant | null;
  /** Why it is blocked or deferred. */
  reason: string | null;
  /** Set while an agent holds it. */
  claim: Claim | null;
  /** The notes of agents that gave it back, oldest first. */
  attempts: Array<Attempt>;
  /** Set if it had been written before and was carried forward. */
  carried: Carried | null;
  /** The lines that finish it or seem to, strongest first. */
  evidence: Array<Evidence>;
  /** Whether its status rests on later text alone, with no tick, mark or `Closes:` line. */
  inferred: boolean;
  /** In a review and with a claim: the lines that bear on it, the most telling first. */
  excerpts: Array<Excerpt>;
}

export interface Added {
  id: string;
  item: FollowUp;
  /** Whether git ignores its file, so that it would never be committed. */
  ignored: boolean;
}

export interface Advanced {
  partition: string;
  path: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
}

/** What says which entries were known at a time. */
export type Basis = "reflog" | "first_parent" | "dates";

/** The commit from which a journal was read. */
export interface Checkout {
  journal: string;
  /** Empty if entries counted from their own dates. */
  commit: string;
  basis: Basis;
  /** Since when the checkout had held it. */
  since: values.Instant;
}

export interface Counts {
  open: number;
  likely_done: number;
  blocked: number;
  deferred: number;
  done: number;
  dropped: number;
  expired: number;
  /** Of the open, those that could be claimed now. */
  ready: number;
  /** Of the open, those whose last day this is. */
  expiring: number;
  /** Of the done, those that only inference closed. `review` lists them. */
  unconfirmed: number;
  /** All that `review` lists. */
  to_review: number;
}

/** A follow-up in short. */
export interface Mention {
  id: string;
  text: string;
  path: string;
  line: number;
}

export interface Pause {
  /** The day of the newest entry. */
  date: values.Day;
  age: string;
}

/** What the journals hold, for when an answer is empty. */
export interface Survey {
  /** The folders that were read. */
  folders: Array<string>;
  partitions: number;
  /** Markdown files that were skipped because they have no date. */
  undated: number;
  /** The newest partition that has an entry, whatever the time asked for. */
  newest: string | null;
  newest_age: string | null;
}

export type ProblemKind = "unreadable" | "damaged_ledger" | "missing_record" | "conflict_markers" | "unclosed_fence" | "too_long" | "secret" | "untrusted" | "no_history" | "unfinished" | "impossible_date" | "ambiguous_date" | "conflict_copy" | "invalid_bytes" | "unknown_kind" | "extra_folder" | "link" | "backup" | "other_day" | "undated";

export interface Problem {
  path: string;
  line: number;
  kind: ProblemKind;
  /** Whether something may be lost or misread until a person mends it. */
  damage: boolean;
  message: string;
}

export interface Agenda {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  items: Array<FollowUp>;
  /** How many more items the limit left out. */
  omitted: number;
  /** How many there are of each status, listed or not. Repeats count once unless `all` is set. */
  counts: Counts;
  /** The open ones whose last day this is. */
  expiring: Array<Mention>;
  /** The expired ones that were counted, newest first. A limit applies to these two lists too. */
  expired: Array<Mention>;
  /** A value for `since` that lists the expired ones that were counted. */
  expired_since: string | null;
  /** Set after a long pause: the items are those that were open at the newest entry. */
  paused: Pause | null;
  /** What the journal holds; given when nothing is listed. */
  survey: Survey | null;
  /** With `claim`, whether an item was free. */
  claimed: boolean | null;
  warnings: Array<Problem>;
}

/** How a line has gone stale. */
export type FindingKind = "pinned_fact" | "superseded_entry" | "missing_entry" | "source_changed" | "contested_fact" | "now_done" | "reopened" | "renamed" | "removed" | "value_changed" | "path_gone" | "path_renamed" | "path_unknown" | "script_gone" | "script_unknown" | "dependency_gone" | "other_version" | "name_gone" | "other_value" | "other_count" | "now_exists" | "judged_stale";

/** A line that is no longer true, or seems so. */
export interface Finding {
  /** Stays the same while the line's text does. */
  id: string;
  path: string;
  line: number;
  kind: FindingKind;
  certain: boolean;
  /** What is wrong, in a sentence. */
  message: string;
  /** The stale line. */
  text: string;
  /** When the line was written, if that is known. */
  written: values.Instant | null;
  /** How long before `at` that was, in words. */
  age: string | null;
  /** The day of the first evidence. */
  stale_since: values.Day | null;
  /** The commits and newer lines that contradict it, strongest first. */
  evidence: Array<Evidence>;
  /** Whether `fix` would apply its rename. */
  fixable: boolean;
}

/** A pinned value or a renamed path that was rewritten. */
export interface Fix {
  path: string;
  line: number;
  /** The fact, or `path`. */
  key: string;
  old: string;
  new: string;
}

/** A line whose subject has changed since it was written. */
export interface Suspect {
  /** Stays the same while the line's text does. */
  id: string;
  path: string;
  line: number;
  text: string;
  /** The commits, changed lines and entries that bear on it. */
  excerpts: Array<Excerpt>;
}

/** What to ask a judge. */
export interface Question {
  prompt: string;
  /** Each item's id with a hash of its excerpts, to be handed back with the reply. */
  asked: Array<string>;
}

export type Opinion = "done" | "open" | "unsure" | "stale" | "true";

export interface Judged {
  id: string;
  text: string;
  verdict: Opinion;
}

export interface AuditedRepository {
  /** The document's path from the top of the repository. */
  place: string;
  commit: string;
  files: number;
  /** How many commits are newer than half of the document's lines. */
  newer_commits: number;
  /** How many paths, commands, names and packages were looked up. */
  checked: number;
  /** What could not be looked at. */
  gaps: Array<string>;
}

export interface Unmentioned {
  path: string;
  title: string;
  date: values.Day | null;
}

export interface AuditedDocument {
  path: string;
  /** How many lines it has that are not blank, and how many findings and suspects. */
  lines: number;
  findings: number;
  suspects: number;
  /** When its newest line was written. */
  written: values.Instant | null;
  /** By when half of its lines were. */
  mostly_written: values.Instant | null;
  /** What it was held against, if it lies in a repository with a commit. */
  repository: AuditedRepository | null;
  /** How many entries were held against any of its lines. */
  entries: number;
  /** How many are newer than all its lines, or than `since`. */
  newer_entries: number;
  /** The latest of those whose file name and title it does not hold. */
  unmentioned: Unmentioned | null;
}

export interface Audit {
  at: values.Instant;
  known_at: values.Instant;
  /** From when entries counted against every line, if the request said. */
  since: values.Instant | null;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  /** The certain ones first, then by document and line. */
  findings: Array<Finding>;
  /** How many more the limit left out. */
  omitted: number;
  /** How many are hidden because someone dismissed them. */
  dismissed: number;
  /** Whether there is a certain finding, or with `strict` any. */
  failed: boolean;
  fixed: Array<Fix>;
  /** With `review`, most suspicious first. Each document has their whole number. */
  suspects: Array<Suspect>;
  /** Set if a prompt was asked for and there is something to ask. */
  question: Question | null;
  /** What has just been confirmed or judged. */
  verdicts: Array<Judged>;
  documents: Array<AuditedDocument>;
  warnings: Array<Problem>;
}

export interface Brief {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  text: string;
  /** Whether the text had to leave something out; it says what. */
  shortened: boolean;
  warnings: Array<Problem>;
}

export type EntryChangeKind = "added" | "edited" | "removed" | "backdated";

export interface EntryChange {
  change: EntryChangeKind;
  path: string;
  /** Where it starts: 1, unless its file holds many days. */
  line: number;
  title: string;
  /** Unknown only for an undated entry in a counter partition. */
  date: values.Day | null;
  /** The time written in it, if any. */
  time: values.Instant | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
  author: string | null;
  journal: string;
  /** The entries that it replaces. */
  supersedes: Array<string>;
}

/** A stretch of valid time about which the belief changed. */
export interface FactChange {
  key: string;
  valid_from: values.Instant;
  valid_to: values.Instant | null;
  /** `null` for no value, as is `after`. */
  before: values.Json;
  after: values.Json;
  recorded_at: values.Instant;
  /** Whether it changes what had been believed about a time before it was recorded. */
  correction: boolean;
  agent: string | null;
  source: string | null;
}

export interface Changes {
  at: values.Instant;
  known_at: values.Instant;
  since: values.Instant;
  /** False outside git, where only entries dated from `since` on can be told to be new. */
  from_history: boolean;
  /** The commit that each journal was at then. */
  commits: Array<Checkout>;
  /** Newest first. */
  entries: Array<EntryChange>;
  facts: Array<FactChange>;
  /** The follow-ups that have been finished or dropped since. */
  closed: Array<FollowUp>;
  /** How many more the limit left out. */
  omitted: number;
}

export interface Checked {
  /** False if any problem is damage. */
  ok: boolean;
  /** How many entries were read. */
  entries: number;
  /** How many ledger files were verified. */
  ledger_files: number;
  /** What `repair` did. */
  repairs: Array<string>;
  /** Damage first. */
  problems: Array<Problem>;
}

/** What went wrong, as a name that programs can rely on. */
export type Code = "usage" | "invalid_time" | "invalid_input" | "invalid_config" | "not_found" | "already_exists" | "ambiguous" | "too_large" | "no_history" | "damaged_ledger" | "damaged_cache" | "newer_format" | "io" | "taken" | "closed" | "blocked" | "unreachable" | "judge_failed" | "secret" | "untrusted" | "busy";

export interface Created {
  path: string;
  title: string;
  partition: string;
  journal: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
  /** Those that it leaves, with their ids and when they expire. */
  follow_ups: Array<FollowUp>;
  /** Earlier ones that it seems to finish, likeliest first, and that nothing has closed for certain. */
  may_close: Array<FollowUp>;
}

/** A folder of dated notes. */
export interface DatedNotes {
  path: string;
  entries: number;
  /** The days of the oldest and the newest. */
  first: values.Day | null;
  last: values.Day | null;
  /** How many Markdown files in it have no date that can be read. */
  undated: number;
  /** Whether it is one of the project's journals. */
  adopted: boolean;
}

export interface Difference {
  /** A place in the answer, such as `items[0].status`. */
  field: string;
  stated: values.Json;
  replayed: values.Json;
}

export interface EntrySummary {
  path: string;
  /** Where it starts: 1, unless its file holds many days. */
  line: number;
  title: string;
  /** Unknown only for an undated entry in a counter partition. */
  date: values.Day | null;
  /** The time written in it, if any. */
  time: values.Instant | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
  author: string | null;
  journal: string;
  /** The entries that it replaces. */
  supersedes: Array<string>;
}

/** Where completion was looked for. */
export interface Searched {
  /** When the follow-up was written. */
  start: values.Instant | null;
  end: values.Instant;
  /** How many other entries lie in the window. */
  entries: number;
}

export interface Explanation {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  item: FollowUp;
  window: Searched;
  reasons: Array<string>;
  /** The other places where it is written, oldest first. */
  repeats: Array<Evidence>;
}

export interface Exported {
  /** How many files it leaves out because git ignores them. A file that git would not commit has them. */
  ignored: number;
  /** How many files it holds as they are now, ledger files included. */
  files: number;
  /** How many committed versions of files it holds. */
  versions: number;
  path: string | null;
  /** The bundle as text, unless it was written to `path`. */
  bundle: string | null;
}

export interface ExportedFacts {
  at: values.Instant;
  known_at: values.Instant;
  rows: number;
  content: string;
}

/** All that was known by `known_at`, whatever `at` is. */
export interface Extent {
  /** Whether the root has settings or a journal's folder. */
  is_project: boolean;
  /** Whether git has every journal, so that `known_at` works on entries. */
  has_history: boolean;
  /** When the branch moved or the ledger was written to, oldest first. */
  moments: Array<values.Instant>;
  /** The days on which a fact's range starts or ends, oldest first. */
  fact_days: Array<values.Day>;
  /** Every key that has been written, with a value today or not. */
  keys: Array<string>;
  /** The folders and files that answers depend on. */
  paths: Array<string>;
}

export interface Rival {
  id: string;
  /** `null` for a retraction. */
  value: values.Json;
  valid_from: values.Instant;
  valid_to: values.Instant | null;
  recorded_at: values.Instant;
  agent: string | null;
}

/** One version of a fact. Both ranges include their start and not their end; `null` is no end. */
export interface Fact {
  key: string;
  value: values.Json;
  valid_from: values.Instant;
  valid_to: values.Instant | null;
  /** Since when this value has been believed for exactly this range. */
  known_from: values.Instant;
  known_to: values.Instant | null;
  source: string | null;
  /** The hash that the source had, if it is a file. */
  source_hash: string | null;
  agent: string | null;
  /** The record that gave the value. */
  id: string;
  /** That record's stamp. Earlier than `known_from` if a later write cut the range. */
  recorded_at: values.Instant;
  /** Whether two writers gave this key different values without seeing each other. */
  contested: boolean;
  /** The other records of that contest. */
  rivals: Array<Rival>;
}

export interface FactDiff {
  at: values.Instant;
  known_at: values.Instant;
  since: values.Instant;
  /** For all of valid time, unless `at` was given. */
  changes: Array<FactChange>;
  /** How many more the limit left out. */
  omitted: number;
}

export interface Facts {
  at: values.Instant;
  known_at: values.Instant;
  facts: Array<Fact>;
  /** How many more the limit left out. */
  omitted: number;
}

/** A match in a hit's text, counted in Unicode code points. The end is not included. */
export interface Highlight {
  start: number;
  end: number;
}

export interface Hit {
  path: string;
  /** The line that has the most of the query. */
  line: number;
  text: string;
  highlights: Array<Highlight>;
  score: number;
  title: string;
  date: values.Day | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
  author: string | null;
  journal: string;
  /** The latest entry that replaces this one. */
  superseded_by: string | null;
}

export interface Found {
  at: values.Instant;
  known_at: values.Instant;
  /** One for each entry. */
  hits: Array<Hit>;
  /** How many more the limit left out. */
  omitted: number;
  /** By key, the facts that hold and have every word in their key or value. None with a filter. */
  facts: Array<Fact>;
  /** Whether the limit left some out. */
  more_facts: boolean;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  /** What the journal holds; given when nothing is found. */
  survey: Survey | null;
  warnings: Array<Problem>;
}

export interface Imported {
  /** `null`, like `recorded_at` and `path`, if there were no rows. */
  id: string | null;
  recorded_at: values.Instant | null;
  path: string | null;
  rows: number;
  keys: number;
  /** Rows with a `known_to`, which are no longer believed; `keep_recorded_at` imports them too. */
  skipped: number;
  ignored_columns: Array<string>;
  /** Whether git ignores the path, so that it would never be committed. */
  ignored: boolean;
}

export interface Initialized {
  /** The folder of the journal that is written to. */
  path: string;
  timezone: string;
  by: string | null;
  /** False if `entry.toml` was there already. */
  created: boolean;
  /** Whether it has told git never to expire this repository's reflog, on which `known_at` rests. */
  kept_reflog: boolean;
  /** The journals that have entries, then the other folders of dated notes. */
  found: Array<DatedNotes>;
}

export interface InstalledSkill {
  path: string;
  /** False if the same skill was there already. */
  changed: boolean;
}

/** A record that the answer of a receipt could not have known, though its stamp is earlier. */
export interface LateRecord {
  id: string;
  recorded_at: values.Instant;
  /** `set`, `retract`, `done` and so on. */
  op: string;
  /** A fact's key, or a follow-up's id. */
  key: string;
  value: values.Json;
  agent: string | null;
  path: string;
}

export interface Listing {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  entries: Array<EntrySummary>;
  /** How many more entries the limit left out. */
  omitted: number;
  /** What the journal holds; given when nothing is listed. */
  survey: Survey | null;
  warnings: Array<Problem>;
}

export interface Marked {
  /** The follow-up as it stands after the mark. */
  item: FollowUp;
  /** The same for any further ids that were given. */
  others: Array<FollowUp>;
  /** The id of the mark's record. */
  record: string;
  recorded_at: values.Instant;
  /** The ledger file that was written. */
  path: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
  /** Why the remote does not have it yet. */
  unsent: string | null;
}

export type Outcome = "created" | "updated" | "removed" | "unchanged" | "kept";

export interface PartitionCount {
  partition: string;
  is_day: boolean;
  entries: number;
}

export interface Overview {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  timezone: string;
  /** Those that have entries: days, then counters, each oldest first. */
  partitions: Array<PartitionCount>;
  extent: Extent | null;
}

export interface Place {
  path: string;
  line: number;
}

export interface Recorded {
  id: string;
  recorded_at: values.Instant;
  key: string;
  /** `null` for a retraction. */
  value: values.Json;
  valid_from: values.Instant;
  valid_to: values.Instant | null;
  /** What had been believed about that range. */
  replaced: Array<Fact>;
  /** The ledger file that was written. */
  path: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
}

export interface Redacted {
  /** Where `[redacted]` now stands. */
  places: Array<Place>;
  /** Files that are not ours to change, and files whose names have it. */
  elsewhere: Array<Place>;
  /** The commits whose files or message still hold it, newest first. Whoever has one has the secret. */
  commits: Array<string>;
  /** The files that record this redaction. Commit them, so that every clone respects it. */
  records: Array<string>;
}

export interface Replayed {
  /** True if the receipt is intact and gives its answer again. */
  identical: boolean;
  /** Whether the receipt was changed after it was saved. */
  altered: boolean;
  /** Whether `redact` has taken text out of it. Its answer is then that of the remaining text. */
  redacted: boolean;
  operation: string;
  at: values.Instant;
  known_at: values.Instant;
  /** The version of entry that saved it, and the one that ran it now. */
  engine: string;
  replayed_by: string;
  /** The answer that the receipt states. */
  answer: values.Json;
  /** The first 50. */
  differences: Array<Difference>;
  /** Stamped before the receipt's `known_at`, and brought to this checkout after it was saved. */
  late_records: Array<LateRecord>;
}

export interface Review {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  /** Likeliest first. */
  items: Array<FollowUp>;
  /** How many more the limit left out. */
  omitted: number;
  /** Set if a prompt was asked for and there is something to ask. */
  question: Question | null;
  /** What a judge has just decided. */
  verdicts: Array<Judged>;
  warnings: Array<Problem>;
}

export interface SetupFile {
  path: string;
  /** What it holds for the agent. */
  purpose: string;
  outcome: Outcome;
}

export interface SetUp {
  dry_run: boolean;
  files: Array<SetupFile>;
  /** Whether it has told git never to expire this repository's reflog, on which `known_at` rests. */
  kept_reflog: boolean;
  /** What the user must still allow in each client. */
  approvals: Array<string>;
}

export interface Shown {
  at: values.Instant;
  known_at: values.Instant;
  /** For an earlier `known_at`, the commit from which each journal was read. */
  commits: Array<Checkout>;
  path: string;
  /** Where it starts: 1, unless its file holds many days. */
  line: number;
  title: string;
  /** Unknown only for an undated entry in a counter partition. */
  date: values.Day | null;
  /** The time written in it, if any. */
  time: values.Instant | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
  author: string | null;
  journal: string;
  /** The entries that it replaces. */
  supersedes: Array<string>;
  /** Its Markdown. Records timed after `at` are blank, so that line numbers still hold. */
  text: string;
  warnings: Array<Problem>;
}

export interface Synced {
  /** Null if entry.toml names none, so that nothing was done. */
  remote: string | null;
  /** How many writes came, and how many went. */
  received: number;
  sent: number;
}

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: values.Json;
  read_only: boolean;
}

export interface ToolList {
  /** What a model should know of them all. */
  instructions: string;
  tools: Array<ToolDefinition>;
}

export interface ToolReply {
  /** For the model: JSON, or the brief. */
  text: string;
  /** Whether that is an error, which the model can act on. */
  is_error: boolean;
}

export interface Trusted {
  /** The places that are now allowed and were not before, with links resolved. */
  paths: Array<string>;
  /** The same for the addresses of the remote. */
  remotes: Array<string>;
  revoked: boolean;
}

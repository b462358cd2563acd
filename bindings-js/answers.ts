// Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.

import type * as values from "./values.js";

export interface Advanced {
  partition: string;
  path: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
}

export type Status = "open" | "likely_done" | "done" | "dropped" | "expired";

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
  /** Set if it had been written before and was carried forward. */
  carried: Carried | null;
  /** The lines that finish it or seem to, strongest first. */
  evidence: Array<Evidence>;
}

export interface Counts {
  open: number;
  likely_done: number;
  done: number;
  dropped: number;
  expired: number;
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

export type ProblemKind = "unreadable" | "conflict_markers" | "unclosed_fence" | "impossible_date" | "invalid_bytes" | "unknown_kind" | "extra_folder" | "link" | "undated";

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
  items: Array<FollowUp>;
  /** How many more items the limit left out. */
  omitted: number;
  /** How many there are of each status, listed or not. Repeats count once unless `all` is set. */
  counts: Counts;
  /** A value for `since` that lists the expired ones that were counted. */
  expired_since: string | null;
  /** Set after a long pause: the items are those that were open at the newest entry. */
  paused: Pause | null;
  /** What the journal holds; given when nothing is listed. */
  survey: Survey | null;
  warnings: Array<Problem>;
}

export interface Checked {
  /** False if any problem is damage. */
  ok: boolean;
  /** How many entries were read. */
  entries: number;
  /** Damage first. */
  problems: Array<Problem>;
}

/** What went wrong, as a name that programs can rely on. */
export type Code = "usage" | "invalid_time" | "invalid_input" | "invalid_config" | "not_found" | "already_exists" | "ambiguous" | "too_large" | "no_history" | "io";

export interface Created {
  path: string;
  title: string;
  partition: string;
  journal: string;
  /** Whether git ignores that path, so that it would never be committed. */
  ignored: boolean;
}

export interface EntrySummary {
  path: string;
  title: string;
  /** Unknown only for an undated entry in a counter partition. */
  date: values.Day | null;
  /** The time written in it, if any. */
  time: values.Instant | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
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
  item: FollowUp;
  window: Searched;
  reasons: Array<string>;
  /** The other places where it is written, oldest first. */
  repeats: Array<Evidence>;
}

export interface Initialized {
  /** The journal's folder. */
  path: string;
  timezone: string;
  by: string | null;
  /** False if `entry.toml` was there already. */
  created: boolean;
}

export interface InstalledSkill {
  path: string;
  /** False if the same skill was there already. */
  changed: boolean;
}

export interface Listing {
  at: values.Instant;
  known_at: values.Instant;
  entries: Array<EntrySummary>;
  /** How many more entries the limit left out. */
  omitted: number;
  /** What the journal holds; given when nothing is listed. */
  survey: Survey | null;
  warnings: Array<Problem>;
}

export interface Shown {
  at: values.Instant;
  known_at: values.Instant;
  path: string;
  title: string;
  /** Unknown only for an undated entry in a counter partition. */
  date: values.Day | null;
  /** The time written in it, if any. */
  time: values.Instant | null;
  /** How long before `at` it was written, in words. */
  age: string;
  partition: string;
  kind: string;
  journal: string;
  /** The entries that it replaces. */
  supersedes: Array<string>;
  /** Its Markdown. Records timed after `at` are blank, so that line numbers still hold. */
  text: string;
  warnings: Array<Problem>;
}

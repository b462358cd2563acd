// Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.

import type * as answers from "./answers.js";
import { Caller } from "./caller.js";
import type * as values from "./values.js";

export interface InitOptions {
  /** The journal's folder (default: wherever dated notes are found, else `entries`) */
  folder?: string | null | undefined;
  /** File entries by a counter, such as `iteration` or `build`, in place of the day */
  by?: string | null | undefined;
  /** The zone in which the journal's days begin (default: the machine's) */
  timezone?: string | null | undefined;
}

export interface CreateOptions {
  /** The title, if it is not to be made from the name */
  title?: string | null | undefined;
  /** The body in Markdown; list remaining work under `## Next` */
  content?: string | null | undefined;
  /** journal, research, analysis, spec or a kind from entry.toml; sets how long its follow-ups last */
  kind?: string | null | undefined;
  /** Date the entry at this time, not now */
  at?: values.When | null | undefined;
  /** The counter partition to write in, such as 42 or build-42 */
  partition?: string | null | undefined;
  /** An earlier entry that this one replaces */
  supersedes?: ReadonlyArray<string> | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
  /** Take the next free name if this one is taken */
  unique?: boolean | null | undefined;
  /** Store it even if it looks like a credential; answers still mask it */
  allowSecret?: boolean | null | undefined;
}

export interface AddOptions {
  /** The day by which: a date, tomorrow, a weekday, or 3d from now */
  due?: values.When | null | undefined;
  /** From 0, the most urgent, to 3; others rank as 2 */
  priority?: number | null | undefined;
  /** The ids of follow-ups that must be closed first */
  after?: ReadonlyArray<string> | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export type AdvanceOptions = { [none: string]: never };

export interface InstallSkillOptions {
  /** The folder of skills (default: .claude/skills) */
  skillDir?: string | null | undefined;
  /** Replace a skill that has been edited */
  force?: boolean | null | undefined;
}

export interface ListOptions {
  /** Only entries from this time on */
  since?: values.When | null | undefined;
  /** Only entries up to this time */
  until?: values.When | null | undefined;
  /** Only entries of this kind */
  kind?: string | null | undefined;
  /** Only entries that this agent wrote */
  author?: string | null | undefined;
  /** Only entries of this journal */
  fromJournal?: string | null | undefined;
  /** The most entries to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface ShowOptions {
  /** Its path or file name (default: the newest entry) */
  path?: string | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface NextOptions {
  /** Only this entry's follow-ups, in written order */
  path?: string | null | undefined;
  /** Every occurrence inside its horizon, whatever its status */
  all?: boolean | null | undefined;
  /** Also the expired ones that were written from this time on */
  since?: values.When | null | undefined;
  /** Only those of entries of this kind */
  kind?: string | null | undefined;
  /** Only those that this agent wrote */
  author?: string | null | undefined;
  /** Only those that could be claimed now */
  ready?: boolean | null | undefined;
  /** Only those that this agent holds */
  mine?: boolean | null | undefined;
  /** Only those of this journal */
  fromJournal?: string | null | undefined;
  /** Claim the first one that is ready, and give only that */
  claim?: boolean | null | undefined;
  /** How long the claim lasts, such as 30m (default: 2h) */
  lease?: string | null | undefined;
  /** Who is claiming (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
  /** The most follow-ups to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface WhyOptions {
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface DoneOptions {
  /** More ids. If one is unknown, none is marked */
  more?: ReadonlyArray<string> | null | undefined;
  /** What happened, for whoever asks why */
  note?: string | null | undefined;
  /** When it happened (default: now) */
  at?: values.When | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface DropOptions {
  /** More ids. If one is unknown, none is marked */
  more?: ReadonlyArray<string> | null | undefined;
  /** What happened, for whoever asks why */
  note?: string | null | undefined;
  /** When it happened (default: now) */
  at?: values.When | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface ReopenOptions {
  /** More ids. If one is unknown, none is marked */
  more?: ReadonlyArray<string> | null | undefined;
  /** What happened, for whoever asks why */
  note?: string | null | undefined;
  /** When it happened (default: now) */
  at?: values.When | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface StillOpenOptions {
  /** More ids. If one is unknown, none is marked */
  more?: ReadonlyArray<string> | null | undefined;
  /** What happened, for whoever asks why */
  note?: string | null | undefined;
  /** When it happened (default: now) */
  at?: values.When | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface ReviewOptions {
  /** All that `next --all` lists, judged or not */
  all?: boolean | null | undefined;
  /** The most follow-ups to give (default: 10, or 25 for a judge); 0 for all */
  limit?: number | null | undefined;
  /** Give the prompt that a judge would get */
  prompt?: boolean | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
  /** Takes a prompt and gives a model's reply, whose verdicts are recorded */
  judge?: ((prompt: string) => string | Promise<string>) | null | undefined;
}

export interface RecordVerdictsOptions {
  /** As the question gave them. Other ids are ignored, and so are items whose excerpts have changed */
  asked: ReadonlyArray<string>;
  /** The judge's name, for the marks */
  name: string;
}

export interface KeepOptions {
  /** Through when: 14d from now, a date or weekday, 5p (partitions), until-done (the default) or until:FILE */
  horizon?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface ClaimOptions {
  /** How long the claim lasts, such as 30m (default: 2h) */
  lease?: string | null | undefined;
  /** Who is claiming (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface ReleaseOptions {
  /** What failed or blocked it, which later listings show */
  note?: string | null | undefined;
  /** Who is releasing (default: $ENTRY_AGENT). With no name, anyone's claim is released */
  agent?: string | null | undefined;
}

export interface BlockOptions {
  /** The follow-up that must be closed first */
  on?: string | null | undefined;
  /** What it waits for */
  note?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface UnblockOptions {
  /** What has changed */
  note?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface DeferOptions {
  /** Why */
  note?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export type SyncOptions = { [none: string]: never };

export interface SetFactOptions {
  /** Read a text value as JSON */
  jsonValue?: boolean | null | undefined;
  /** When it became true (default: now) */
  validFrom?: values.When | null | undefined;
  /** When it stops being true: a time, `next` (the next change) or `forever` */
  validTo?: values.When | null | undefined;
  /** Where it comes from: a file of the project, a link or any text */
  source?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
  /** Store it even if it looks like a credential; answers still mask it */
  allowSecret?: boolean | null | undefined;
}

export interface RetractFactOptions {
  /** From when it has no value (default: now) */
  validFrom?: values.When | null | undefined;
  /** Until when: a time, `next` (the next change) or `forever` */
  validTo?: values.When | null | undefined;
  /** Why: a file of the project, a link or any text */
  source?: string | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
}

export interface GetFactOptions {
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface ListFactsOptions {
  /** Only keys that start with this */
  prefix?: string | null | undefined;
  /** The most facts to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface FactHistoryOptions {
  /** The most versions to give, keeping the latest; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface DiffFactsOptions {
  /** The earlier known-at time (default: 24 hours before the later) */
  since?: values.When | null | undefined;
  /** The later known-at time (default: `known_at`, or now) */
  until?: values.When | null | undefined;
  /** Only keys that start with this */
  prefix?: string | null | undefined;
  /** The most changes to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface ImportFactsOptions {
  /** A file with the columns key, value, valid_from, valid_to and source */
  file?: string | null | undefined;
  /** The rows themselves, in place of a file */
  content?: string | null | undefined;
  /** Take each row's stamp from its `recorded_at`; only for keys that have no records yet */
  keepRecordedAt?: boolean | null | undefined;
  /** Who is writing (default: $ENTRY_AGENT) */
  agent?: string | null | undefined;
  /** Store it even if it looks like a credential; answers still mask it */
  allowSecret?: boolean | null | undefined;
}

export interface ExportFactsOptions {
  /** Only keys that start with this */
  prefix?: string | null | undefined;
  /** JSON Lines (the default) or CSV */
  format?: "jsonl" | "csv" | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface BriefOptions {
  /** Favour what bears on this task */
  about?: string | null | undefined;
  /** The most characters to use (default: 6000) */
  budget?: number | null | undefined;
  /** Stay within the 10,000 characters that a start hook can pass on */
  hook?: boolean | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface SetupOptions {
  /** Which (default: those that the project uses) */
  client?: "claude" | "codex" | "gemini" | "copilot" | "opencode" | "cursor" | null | undefined;
  /** Say what would change, and change nothing */
  dryRun?: boolean | null | undefined;
  /** Take out what setup puts in */
  remove?: boolean | null | undefined;
  /** Replace or remove a skill or plugin that has been edited */
  force?: boolean | null | undefined;
  /** The program for the agent to run (default: `entry`, from its PATH) */
  program?: string | null | undefined;
}

export interface ListToolsOptions {
  /** Make every field required and nullable, as OpenAI's strict mode wants */
  strict?: boolean | null | undefined;
  /** Only those that read, for a journal whose present is this time */
  asOf?: values.When | null | undefined;
}

export interface CallToolOptions {
  /** Answer as a journal whose present is this time */
  asOf?: values.When | null | undefined;
}

export interface SearchOptions {
  /** Only entries from this time on */
  since?: values.When | null | undefined;
  /** Only entries up to this time */
  until?: values.When | null | undefined;
  /** Only entries of this kind */
  kind?: string | null | undefined;
  /** Only entries that this agent wrote */
  author?: string | null | undefined;
  /** Only entries of this journal */
  fromJournal?: string | null | undefined;
  /** The most hits to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface AuditOptions {
  /** Documents, or folders that have some (default: those in entry.toml, else all that agents load, and README.md) */
  files?: ReadonlyArray<string> | null | undefined;
  /** Hold every line against all from this time on, whatever its own date */
  since?: values.When | null | undefined;
  /** Fail on inferred findings too */
  strict?: boolean | null | undefined;
  /** Rewrite renamed paths and pinned values, and nothing else */
  fix?: boolean | null | undefined;
  /** Hide this finding until there is newer evidence */
  dismiss?: ReadonlyArray<string> | null | undefined;
  /** Add the suspects: lines whose subject has changed, with what changed */
  review?: boolean | null | undefined;
  /** Record that these suspects are still true */
  confirm?: ReadonlyArray<string> | null | undefined;
  /** Give the prompt that a judge of the suspects would get */
  prompt?: boolean | null | undefined;
  /** Record a judge's reply to that: lines of `ID true`, `ID stale` or `ID unsure` */
  reply?: string | null | undefined;
  /** With a reply: as the question gave them */
  asked?: ReadonlyArray<string> | null | undefined;
  /** With a reply: the judge's name */
  name?: string | null | undefined;
  /** Why it is dismissed or confirmed */
  note?: string | null | undefined;
  /** The most findings to give, and the most suspects; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
  /** Takes a prompt and gives a model's reply, whose verdicts are recorded */
  judge?: ((prompt: string) => string | Promise<string>) | null | undefined;
}

export interface ChangesOptions {
  /** The system time to compare with (default: 24 hours before `known_at`) */
  since?: values.When | null | undefined;
  /** The most changes of each sort to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface OverviewOptions {
  /** Also say when knowledge changed, which keys facts have had, and what is read */
  extent?: boolean | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
  /** Count facts and marks from when anyone recorded them, and not from when this checkout had them */
  byStamp?: boolean | null | undefined;
  /** For a backtest: make this the present on both clocks. Entries that git has no history for count from their dates */
  asOf?: values.When | null | undefined;
  /** Save the answer and all that it used to this file, for `replay` */
  receipt?: string | null | undefined;
}

export interface ReplayOptions {
  /** Also save it here, with all its inputs in the one file */
  toFile?: string | null | undefined;
}

export interface ExportOptions {
  /** Where to write it (default: give it in the answer) */
  file?: string | null | undefined;
  /** Add the committed versions, for `known_at`. They hold text that has since been deleted */
  history?: boolean | null | undefined;
  /** Only the files with entries from this time on */
  since?: values.When | null | undefined;
}

export interface TrustOptions {
  /** Take back all that was allowed */
  revoke?: boolean | null | undefined;
}

export interface RedactOptions {
  /** The text to remove. Each line of it is removed wherever it stands */
  text?: string | null | undefined;
  /** Remove every secret that `check` names */
  found?: boolean | null | undefined;
}

export interface CheckOptions {
  /** Restore damaged ledger files from git, or set them aside */
  repair?: boolean | null | undefined;
}

/** The operations that a snapshot answers too. */
export abstract class SnapshotOperations extends Caller {
  /** Give a key's value. With none, `facts` is empty and the command exits with 1 */
  getFact(key: string, options?: GetFactOptions): Promise<answers.Facts>;
  getFact(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "get_fact", writes: false, required: ["key"], optional: [] }, given);
  }

  /** List the facts that hold, by key */
  listFacts(options?: ListFactsOptions): Promise<answers.Facts>;
  /** List the facts that hold, by key */
  listFacts(prefix: string | undefined, options?: ListFactsOptions): Promise<answers.Facts>;
  listFacts(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "list_facts", writes: false, required: [], optional: ["prefix"] }, given);
  }

  /** Search entries for any of some words, best first, and facts for all of them */
  search(query: string, options?: SearchOptions): Promise<answers.Found>;
  search(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "search", writes: false, required: ["query"], optional: [] }, given);
  }
}

/** A method for each operation. `Written` is what a package adds to the answer of a write. */
export abstract class Operations<Written = unknown> extends SnapshotOperations {
  /** Adopt the dated notes that the project has, or start a journal */
  init(options?: InitOptions): Promise<answers.Initialized & Written>;
  /** Adopt the dated notes that the project has, or start a journal */
  init(folder: string | undefined, options?: InitOptions): Promise<answers.Initialized & Written>;
  init(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "init", writes: true, required: [], optional: ["folder"] }, given);
  }

  /** Write a dated entry */
  create(name: string, options?: CreateOptions): Promise<answers.Created & Written>;
  /** Write a dated entry */
  create(name: string, title: string | undefined, options?: CreateOptions): Promise<answers.Created & Written>;
  create(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "create", writes: true, required: ["name"], optional: ["title"] }, given);
  }

  /** Add a follow-up that lasts until it is done, as a Markdown file of its own */
  add(text: string, options?: AddOptions): Promise<answers.Added & Written>;
  add(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "add", writes: true, required: ["text"], optional: [] }, given);
  }

  /** Start the next partition of a counter journal */
  advance(options?: AdvanceOptions): Promise<answers.Advanced & Written>;
  advance(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "advance", writes: true, required: [], optional: [] }, given);
  }

  /** Install the skill that teaches an agent to use entry */
  installSkill(options?: InstallSkillOptions): Promise<answers.InstalledSkill & Written>;
  installSkill(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "install_skill", writes: true, required: [], optional: [] }, given);
  }

  /** List entries, newest first */
  list(options?: ListOptions): Promise<answers.Listing>;
  list(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "list", writes: false, required: [], optional: [] }, given);
  }

  /** Show one entry */
  show(options?: ShowOptions): Promise<answers.Shown>;
  /** Show one entry */
  show(path: string | undefined, options?: ShowOptions): Promise<answers.Shown>;
  show(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "show", writes: false, required: [], optional: ["path"] }, given);
  }

  /** List the follow-ups that are still to do, the most urgent first */
  next(options?: NextOptions): Promise<answers.Agenda>;
  /** List the follow-ups that are still to do, the most urgent first */
  next(path: string | undefined, options?: NextOptions): Promise<answers.Agenda>;
  next(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "next", writes: false, required: [], optional: ["path"] }, given);
  }

  /** Explain why a follow-up has its status */
  why(id: string, options?: WhyOptions): Promise<answers.Explanation>;
  why(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "why", writes: false, required: ["id"], optional: [] }, given);
  }

  /** Mark follow-ups and their earlier repeats as done */
  done(id: string, options?: DoneOptions): Promise<answers.Marked & Written>;
  /** Mark follow-ups and their earlier repeats as done */
  done(id: string, more: ReadonlyArray<string> | undefined, options?: DoneOptions): Promise<answers.Marked & Written>;
  done(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "done", writes: true, required: ["id"], optional: ["more"] }, given);
  }

  /** Give up a follow-up and its earlier repeats on purpose */
  drop(id: string, options?: DropOptions): Promise<answers.Marked & Written>;
  /** Give up a follow-up and its earlier repeats on purpose */
  drop(id: string, more: ReadonlyArray<string> | undefined, options?: DropOptions): Promise<answers.Marked & Written>;
  drop(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "drop", writes: true, required: ["id"], optional: ["more"] }, given);
  }

  /** Mark a follow-up as open, whatever was inferred or marked before */
  reopen(id: string, options?: ReopenOptions): Promise<answers.Marked & Written>;
  /** Mark a follow-up as open, whatever was inferred or marked before */
  reopen(id: string, more: ReadonlyArray<string> | undefined, options?: ReopenOptions): Promise<answers.Marked & Written>;
  reopen(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "reopen", writes: true, required: ["id"], optional: ["more"] }, given);
  }

  /** Say that the later text so far does not finish a follow-up; new text still can */
  stillOpen(id: string, options?: StillOpenOptions): Promise<answers.Marked & Written>;
  /** Say that the later text so far does not finish a follow-up; new text still can */
  stillOpen(id: string, more: ReadonlyArray<string> | undefined, options?: StillOpenOptions): Promise<answers.Marked & Written>;
  stillOpen(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "still_open", writes: true, required: ["id"], optional: ["more"] }, given);
  }

  /** List the follow-ups that later text may have finished, each with the lines that bear on it */
  review(options?: ReviewOptions): Promise<answers.Review>;
  review(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "review", writes: false, required: [], optional: [] }, given);
  }

  /** Record a judge's reply to the prompt of `review`, and list what is left to review */
  recordVerdicts(reply: string, options: RecordVerdictsOptions): Promise<answers.Review & Written>;
  recordVerdicts(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "record_verdicts", writes: true, required: ["reply"], optional: [] }, given);
  }

  /** Set how long one follow-up stays live */
  keep(id: string, options?: KeepOptions): Promise<answers.Marked & Written>;
  /** Set how long one follow-up stays live */
  keep(id: string, horizon: string | undefined, options?: KeepOptions): Promise<answers.Marked & Written>;
  keep(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "keep", writes: true, required: ["id"], optional: ["horizon"] }, given);
  }

  /** Take a follow-up, so that other agents leave it alone; again to renew the lease */
  claim(id: string, options?: ClaimOptions): Promise<answers.Marked & Written>;
  claim(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "claim", writes: true, required: ["id"], optional: [] }, given);
  }

  /** Give a claimed follow-up back */
  release(id: string, options?: ReleaseOptions): Promise<answers.Marked & Written>;
  release(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "release", writes: true, required: ["id"], optional: [] }, given);
  }

  /** Keep a follow-up from being claimed, until another is closed or someone unblocks it */
  block(id: string, options?: BlockOptions): Promise<answers.Marked & Written>;
  block(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "block", writes: true, required: ["id"], optional: [] }, given);
  }

  /** Free a follow-up from all that blocks or defers it */
  unblock(id: string, options?: UnblockOptions): Promise<answers.Marked & Written>;
  unblock(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "unblock", writes: true, required: ["id"], optional: [] }, given);
  }

  /** Put a follow-up off until a time, from which its horizon then counts */
  defer(id: string, until: values.When, options?: DeferOptions): Promise<answers.Marked & Written>;
  defer(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "defer", writes: true, required: ["id", "until"], optional: [] }, given);
  }

  /** Fetch the marks of other clones from the remote in entry.toml, and send those made here */
  sync(options?: SyncOptions): Promise<answers.Synced & Written>;
  sync(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "sync", writes: true, required: [], optional: [] }, given);
  }

  /** Record that a key has a value over a range of time */
  setFact(key: string, value: values.Json, options?: SetFactOptions): Promise<answers.Recorded & Written>;
  setFact(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "set_fact", writes: true, required: ["key", "value"], optional: [] }, given);
  }

  /** Record that a key has no value over a range of time */
  retractFact(key: string, options?: RetractFactOptions): Promise<answers.Recorded & Written>;
  retractFact(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "retract_fact", writes: true, required: ["key"], optional: [] }, given);
  }

  /** Give every version of a key, in the order in which they became known; with `at`, those about that time */
  factHistory(key: string, options?: FactHistoryOptions): Promise<answers.Facts>;
  factHistory(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "fact_history", writes: false, required: ["key"], optional: [] }, given);
  }

  /** Compare what was known at two times */
  diffFacts(options?: DiffFactsOptions): Promise<answers.FactDiff>;
  /** Compare what was known at two times */
  diffFacts(since: values.When | undefined, options?: DiffFactsOptions): Promise<answers.FactDiff>;
  /** Compare what was known at two times */
  diffFacts(since: values.When | undefined, until: values.When | undefined, options?: DiffFactsOptions): Promise<answers.FactDiff>;
  diffFacts(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "diff_facts", writes: false, required: [], optional: ["since", "until"] }, given);
  }

  /** Import facts from CSV or JSON Lines; all rows land or none */
  importFacts(options?: ImportFactsOptions): Promise<answers.Imported & Written>;
  /** Import facts from CSV or JSON Lines; all rows land or none */
  importFacts(file: string | undefined, options?: ImportFactsOptions): Promise<answers.Imported & Written>;
  importFacts(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "import_facts", writes: true, required: [], optional: ["file"] }, given);
  }

  /** Write every version of every fact as rows, with both ranges */
  exportFacts(options?: ExportFactsOptions): Promise<answers.ExportedFacts>;
  /** Write every version of every fact as rows, with both ranges */
  exportFacts(prefix: string | undefined, options?: ExportFactsOptions): Promise<answers.ExportedFacts>;
  exportFacts(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "export_facts", writes: false, required: [], optional: ["prefix"] }, given);
  }

  /** Say what an agent should know when it starts: the date, the latest work, follow-ups and facts */
  brief(options?: BriefOptions): Promise<answers.Brief>;
  brief(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "brief", writes: false, required: [], optional: [] }, given);
  }

  /** List the tools that a model can be given */
  listTools(options?: ListToolsOptions): Promise<answers.ToolList>;
  listTools(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "list_tools", writes: false, required: [], optional: [] }, given);
  }

  /** Answer a model's call of one of the tools */
  callTool(name: string, input: string, options?: CallToolOptions): Promise<answers.ToolReply & Written>;
  callTool(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "call_tool", writes: true, required: ["name", "input"], optional: [] }, given);
  }

  /** Find the lines of CLAUDE.md and other standing documents that are no longer true */
  audit(options?: AuditOptions): Promise<answers.Audit>;
  /** Find the lines of CLAUDE.md and other standing documents that are no longer true */
  audit(files: ReadonlyArray<string> | undefined, options?: AuditOptions): Promise<answers.Audit>;
  audit(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "audit", writes: false, required: [], optional: ["files"] }, given);
  }

  /** Say what became known since a time: entries, facts and closed follow-ups */
  changes(options?: ChangesOptions): Promise<answers.Changes>;
  changes(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "changes", writes: false, required: [], optional: [] }, given);
  }

  /** Count the entries of each partition */
  overview(options?: OverviewOptions): Promise<answers.Overview>;
  overview(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "overview", writes: false, required: [], optional: [] }, given);
  }

  /** Run a receipt again from its own inputs, and say whether the answer is identical */
  replay(file: string, options?: ReplayOptions): Promise<answers.Replayed>;
  replay(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "replay", writes: false, required: ["file"], optional: [] }, given);
  }

  /** Bundle the entries and the ledger into one file that opens without git */
  export(options?: ExportOptions): Promise<answers.Exported>;
  /** Bundle the entries and the ledger into one file that opens without git */
  export(file: string | undefined, options?: ExportOptions): Promise<answers.Exported>;
  export(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "export", writes: false, required: [], optional: ["file"] }, given);
  }

  /** Allow this project the journals and documents that it names outside its repository, and its remote */
  trust(options?: TrustOptions): Promise<answers.Trusted & Written>;
  trust(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "trust", writes: true, required: [], optional: [] }, given);
  }

  /** Remove a secret from entries, ledger, receipts and cache, and keep it out of answers about the past */
  redact(options?: RedactOptions): Promise<answers.Redacted & Written>;
  redact(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "redact", writes: true, required: [], optional: [] }, given);
  }

  /** Look for damaged, misplaced and undated files, and verify the ledger */
  check(options?: CheckOptions): Promise<answers.Checked & Written>;
  check(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "check", writes: true, required: [], optional: [] }, given);
  }
}

/** With the operations that the WASM package leaves out. */
export abstract class NativeOperations<Written = unknown> extends Operations<Written> {
  /** Give coding agents the skill, the MCP server and the hooks */
  setup(options?: SetupOptions): Promise<answers.SetUp & Written>;
  /** Give coding agents the skill, the MCP server and the hooks */
  setup(client: "claude" | "codex" | "gemini" | "copilot" | "opencode" | "cursor" | undefined, options?: SetupOptions): Promise<answers.SetUp & Written>;
  setup(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "setup", writes: true, required: [], optional: ["client"] }, given);
  }
}

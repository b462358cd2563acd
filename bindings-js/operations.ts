// Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.

import type * as answers from "./answers.js";
import { Caller } from "./caller.js";
import type * as values from "./values.js";

export interface InitOptions {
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
  /** Take the next free name if this one is taken */
  unique?: boolean | null | undefined;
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
  /** Only entries of this journal */
  fromJournal?: string | null | undefined;
  /** The most entries to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
}

export interface ShowOptions {
  /** Its path or file name (default: the newest entry) */
  path?: string | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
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
  /** Only those of this journal */
  fromJournal?: string | null | undefined;
  /** The most follow-ups to give; 0 for all */
  limit?: number | null | undefined;
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
}

export interface WhyOptions {
  /** Event time: answer for this moment (default: now, or the known-at time) */
  at?: values.When | null | undefined;
  /** System time: use only what was known at this moment */
  knownAt?: values.When | null | undefined;
}

export type CheckOptions = { [none: string]: never };

/** A method for each operation. `Written` is what a package adds to the answer of a write. */
export abstract class Operations<Written = unknown> extends Caller {
  /** Start a journal, or adopt the one that the project has */
  init(options?: InitOptions): Promise<answers.Initialized & Written>;
  init(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "init", writes: true, required: [], optional: [] }, given);
  }

  /** Write a dated entry */
  create(name: string, options?: CreateOptions): Promise<answers.Created & Written>;
  /** Write a dated entry */
  create(name: string, title: string | undefined, options?: CreateOptions): Promise<answers.Created & Written>;
  create(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "create", writes: true, required: ["name"], optional: ["title"] }, given);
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

  /** List the follow-ups that are still to do, newest first */
  next(options?: NextOptions): Promise<answers.Agenda>;
  /** List the follow-ups that are still to do, newest first */
  next(path: string | undefined, options?: NextOptions): Promise<answers.Agenda>;
  next(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "next", writes: false, required: [], optional: ["path"] }, given);
  }

  /** Explain why a follow-up has its status */
  why(id: string, options?: WhyOptions): Promise<answers.Explanation>;
  why(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "why", writes: false, required: ["id"], optional: [] }, given);
  }

  /** Look for damaged, misplaced and undated files */
  check(options?: CheckOptions): Promise<answers.Checked & Written>;
  check(...given: unknown[]): Promise<unknown> {
    return this.call({ name: "check", writes: true, required: [], optional: [] }, given);
  }
}

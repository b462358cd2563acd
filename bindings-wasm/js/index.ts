import type { Operation } from "../../bindings-js/caller.js";
import { rethrow } from "../../bindings-js/error.js";
import { parseJson } from "../../bindings-js/json.js";
import { Operations } from "../../bindings-js/operations.js";
import { Engine } from "../bindgen/entry.js";
import { load } from "./load.js";

export * from "../../bindings-js/index.js";
export { load, type ModuleSource } from "./load.js";

/** A `Date`, or RFC 3339 text, which can also hold microseconds. */
export type Time = Date | string;

/** A function that is asked on every call, or one fixed time. */
export type Clock = Time | (() => Time);

export type Content = string | Uint8Array;

/** A file's content, and with it when the file arrived, which orders entries that have no time. */
export type JournalFile = Content | { content: Content; arrived?: Time | undefined };

export interface JournalOptions {
  /** The project's files, by their paths from its root. */
  files?: { [path: string]: JournalFile } | Iterable<readonly [string, JournalFile]>;
  now: Clock;
  /** The zone to use unless `entry.toml` names one (default: this machine's). */
  timezone?: string;
  /** Read the files as the journal itself, with no configuration, as `--journal` does. */
  bare?: boolean;
  /** Who writes, unless a call says. */
  agent?: string;
}

export interface FileChange {
  path: string;
  /** `null` if the file was removed. */
  content: Uint8Array | null;
}

export interface Written {
  /** What the call changed, in order, for the host to save. */
  file_changes: FileChange[];
}

/** A journal in memory. It reads nothing but the files and the clock that it is given. */
export class Journal extends Operations<Written> {
  private readonly engine: Engine;
  private readonly clock: Clock | undefined;

  private constructor(engine: Engine, clock: Clock | undefined) {
    super();
    this.engine = engine;
    this.clock = clock;
  }

  static async open(options: JournalOptions): Promise<Journal> {
    const { files = {}, now, bare = false } = options;
    if (now === undefined) throw new TypeError("`now` is required, for example `() => new Date()`");
    const zone = options.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
    await load();
    try {
      const engine = new Engine(timeText(now), zone, bare, options.agent);
      for (const [path, file] of Symbol.iterator in files ? files : Object.entries(files)) {
        const { content, arrived } =
          typeof file === "string" || ArrayBuffer.isView(file) ? { content: file } : file;
        engine.insert(path, bytes(content), arrived === undefined ? null : timeText(arrived));
      }
      return new Journal(engine, now);
    } catch (thrown) {
      rethrow(thrown);
    }
  }

  /** Opens what `entry export` wrote, with any history. With no clock, time stands at the export. */
  static async fromBundle(bundle: Content, options: { now?: Clock } = {}): Promise<Journal> {
    await load();
    try {
      return new Journal(Engine.fromBundle(bytes(bundle)), options.now);
    } catch (thrown) {
      rethrow(thrown);
    }
  }

  /** Frees the journal's memory now, without waiting for the garbage collector. */
  close(): void {
    this.engine.free();
  }

  // Nothing is awaited between a call and the taking of its changes, so calls cannot mix them up.
  protected override send(operation: Operation, request: string): object {
    const now = this.clock === undefined ? null : timeText(this.clock);
    const answer = parseJson(this.engine.call(now, operation.name, request)) as object;
    const file_changes = this.engine.takeChanges().map((change): FileChange => {
      const taken = { path: change.path(), content: change.content() ?? null };
      change.free();
      return taken;
    });
    return operation.writes || file_changes.length > 0 ? { ...answer, file_changes } : answer;
  }
}

function timeText(clock: Clock): string {
  const time = typeof clock === "function" ? clock() : clock;
  return typeof time === "string" ? time : time.toISOString();
}

function bytes(content: Content): Uint8Array {
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

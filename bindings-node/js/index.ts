import { fileURLToPath } from "node:url";
import type { Operation } from "../../bindings-js/caller.js";
import { rethrow } from "../../bindings-js/error.js";
import { parseJson } from "../../bindings-js/json.js";
import { Operations } from "../../bindings-js/operations.js";
import { addon, type Engine } from "./native.js";

export * from "../../bindings-js/index.js";

export interface JournalOptions {
  /** Read the folder itself as the journal, with no configuration, as `--journal` does. */
  bare?: boolean;
}

/** A project's journal on disk. Its operations run off the event loop. */
export class Journal extends Operations {
  readonly #engine: Engine;

  /** Finds the journal from `root` upward, as `entry -C` does. */
  constructor(root: string | URL = ".", options: JournalOptions = {}) {
    super();
    try {
      const folder = typeof root === "string" ? root : fileURLToPath(root);
      this.#engine = new addon.Engine(folder, options.bare === true);
    } catch (thrown) {
      rethrow(thrown);
    }
  }

  /** The folder from which the paths in answers count. */
  get root(): string {
    return this.#engine.root;
  }

  protected override async send(operation: Operation, request: string): Promise<unknown> {
    return parseJson(await this.#engine.call(operation.name, request));
  }
}

import { fileURLToPath } from "node:url";
import type { Operation } from "../../bindings-js/caller.js";
import { rethrow } from "../../bindings-js/error.js";
import { parseJson } from "../../bindings-js/json.js";
import { NativeOperations, SnapshotOperations } from "../../bindings-js/operations.js";
import {
  type AiSdkTool,
  type Framework,
  type MastraTool,
  type OpenAIAgentsTool,
  type Tool,
  type Tools,
  toolsOf,
} from "../../bindings-js/tools.js";
import type { Instant } from "../../bindings-js/values.js";
import { addon, type Engine, type Frozen } from "./native.js";

export * from "../../bindings-js/index.js";
export type {
  AiSdkTool,
  Framework,
  MastraTool,
  OpenAIAgentsTool,
  Tool,
  ToolParameters,
} from "../../bindings-js/tools.js";

export interface JournalOptions {
  /** Read the folder itself as the journal, with no configuration, as `--journal` does. */
  bare?: boolean;
}

/** A project's journal on disk. Its operations run off the event loop. */
export class Journal extends NativeOperations {
  private readonly engine: Engine;

  /** Finds the journal from `root` upward, as `entry -C` does. */
  constructor(root: string | URL = ".", options: JournalOptions = {}) {
    super();
    try {
      const folder = typeof root === "string" ? root : fileURLToPath(root);
      this.engine = new addon.Engine(folder, options.bare === true);
    } catch (thrown) {
      rethrow(thrown);
    }
  }

  /** The folder from which the paths in answers count. */
  get root(): string {
    return this.engine.root;
  }

  /** Takes a frozen view in memory, for many fast reads that can do without later writes. */
  async snapshot(): Promise<Snapshot> {
    return this.atSameTime(new Snapshot(await this.engine.snapshot().catch(rethrow)));
  }

  /** Gives the tools for a model: plain ones, or in the shape that a framework takes. */
  tools(): Promise<Tool[]>;
  tools(framework: "openai-agents"): Promise<OpenAIAgentsTool[]>;
  tools(framework: "ai-sdk"): Promise<Record<string, AiSdkTool>>;
  tools(framework: "mastra"): Promise<Record<string, MastraTool>>;
  tools(framework?: Framework): Promise<Tools> {
    return toolsOf(this, framework);
  }

  protected override async send(operation: Operation, request: string): Promise<unknown> {
    return parseJson(await this.engine.call(operation.name, request));
  }
}

/** A journal as it was when `Journal.snapshot` was called. That moment is its "now". */
class Snapshot extends SnapshotOperations {
  private readonly frozen: Frozen;

  constructor(frozen: Frozen) {
    super();
    this.frozen = frozen;
  }

  get takenAt(): Instant {
    return this.frozen.takenAt;
  }

  protected override async send(operation: Operation, request: string): Promise<unknown> {
    return parseJson(await this.frozen.call(operation.name, request));
  }
}

export type { Snapshot };

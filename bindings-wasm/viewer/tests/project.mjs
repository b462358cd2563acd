// Projects on disk, made with the real command and git, and pages made by `entry-viewer`.

import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const repository = fileURLToPath(new URL("../../..", import.meta.url));
// Only a debug build lets a test set the clock.
const ENTRY = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/entry");
const VIEWER = join(repository, "bindings-wasm/dist/entry-viewer.js");

export const scratch = mkdtempSync(join(tmpdir(), "entry-viewer-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function viewer(args, options = {}) {
  return spawnSync(process.execPath, [VIEWER, ...args], { encoding: "utf8", ...options });
}

/** The `file://` address of a page with that bundle inside, or with none. */
export function pageOf(bundle) {
  const path = `${bundle ?? join(scratch, "empty")}.html`;
  const made = viewer(["--no-open", "--force", "-o", path, ...(bundle ? [bundle] : [])]);
  if (made.status !== 0) throw new Error(made.stderr);
  return pathToFileURL(path).href;
}

export class Project {
  now = "2026-07-20T12:00:00Z";

  constructor(name) {
    this.root = join(scratch, name);
    mkdirSync(this.root);
    this.git(["init", "-q", "-b", "main"]);
  }

  get #env() {
    return {
      PATH: process.env.PATH,
      TZ: "UTC",
      ENTRY_TEST_CLOCK: this.now,
      ENTRY_CACHE_DIR: join(scratch, "cache"),
      GIT_CONFIG_GLOBAL: devNull,
      GIT_AUTHOR_DATE: this.now,
      GIT_COMMITTER_DATE: this.now,
    };
  }

  #run(program, args, input) {
    const env = this.#env;
    const options = { cwd: this.root, env, input, encoding: "utf8", maxBuffer: 2 ** 30 };
    return execFileSync(program, args, options);
  }

  git(args, input) {
    const author = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    return this.#run("git", [...author, ...args], input);
  }

  entry(...args) {
    return JSON.parse(this.#run(ENTRY, ["--json", ...args]));
  }

  /** For a command whose exit status is part of its answer. */
  answer(...args) {
    const options = { cwd: this.root, env: this.#env, encoding: "utf8" };
    return JSON.parse(spawnSync(ENTRY, ["--json", ...args], options).stdout);
  }

  write(files) {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), text);
    }
  }

  /** Moves the clock, and commits these files with whatever else has changed. */
  commit(time, files) {
    this.now = time;
    this.write(files);
    this.git(["add", "-A"]);
    this.git(["commit", "-q", "-m", "Write"]);
  }

  /** Runs `entry view` until the test ends, and gives its address. */
  async serve(test) {
    const options = { cwd: this.root, env: this.#env, stdio: ["ignore", "pipe", "inherit"] };
    const server = spawn(ENTRY, ["--json", "view", "--no-open"], options);
    // After the page has closed, which would otherwise miss its server.
    test.after(() => void setTimeout(() => server.kill(), 1000));
    const [line] = await once(server.stdout, "data");
    return JSON.parse(line).address;
  }

  export() {
    this.entry("export", "--history", `${this.root}.json`);
    return `${this.root}.json`;
  }
}

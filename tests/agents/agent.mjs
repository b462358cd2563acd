// Runs a real client against the stand-in, with a fresh home and nothing of the caller's environment.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { startModel } from "./model.mjs";

/** Writes files by their paths in a folder; a value that is not a string is written as JSON. */
export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" ? content : JSON.stringify(content));
  }
}

/**
 * Codex trusts the hooks that the project has now, so write the project's settings first.
 * @param {import("./clients.mjs").Client} client
 * @param {{project: string, entry: string}} paths The folder to trust, and the binary for PATH.
 */
export async function startAgent(client, paths) {
  const project = realpathSync(paths.project);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "entry-agent-")));
  const [home, bin, temporary] = ["home", "bin", "tmp"].map((name) => join(root, name));
  for (const folder of [home, bin, temporary]) mkdirSync(folder);
  symlinkSync(resolve(paths.entry), join(bin, "entry"));
  symlinkSync(process.execPath, join(bin, "node"));

  const model = await startModel();
  const setting = { home, project, url: model.url };
  const env = {
    HOME: home,
    TMPDIR: temporary,
    PATH: `${bin}:/usr/bin:/bin`,
    ...client.env(setting),
  };

  function close() {
    model.close();
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs one prompt. `turns` holds the raw requests that offered tools, for `includes`. */
  async function run(prompt, { cwd = project, script = [], args = [], timeout = 60_000 } = {}) {
    const first = model.requests.length;
    model.play(script);
    const child = spawn(client.program, [...client.args(prompt), ...args], {
      cwd,
      env: { ...env, PWD: cwd },
      stdio: ["ignore", "pipe", "pipe"],
      detached: true,
    });
    // The whole group, since a launcher's child would keep the pipes open.
    const timer = setTimeout(() => process.kill(-child.pid, "SIGKILL"), timeout);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit").finally(() => clearTimeout(timer)),
    ]);
    const requests = model.requests.slice(first);
    const turns = requests.filter((request) => request.turn).map((request) => request.text);
    return { status, stdout, stderr, requests, turns };
  }

  try {
    writeFiles(home, client.home(setting));
    await client.trustHooks?.(project, env);
  } catch (error) {
    close();
    throw error;
  }
  return { home, env, run, close };
}

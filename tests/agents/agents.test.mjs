// After `entry setup`, each real client gets the brief, writes in the right checkout and is reminded once.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { startAgent, writeFiles } from "./agent.mjs";
import { clients } from "./clients.mjs";

const repository = fileURLToPath(new URL("../..", import.meta.url));
const entry = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "debug/entry");
const NEWS = "The zebra cache was rebuilt";
const REMINDER = "written no journal entry";
const { claude, codex } = clients;

/** A committed project with one entry, and a client that `entry setup` has connected to it. */
async function connected(t, name, { setUp = true } = {}) {
  const project = realpathSync(mkdtempSync(join(tmpdir(), "entry-project-")));
  const env = { PATH: process.env.PATH, HOME: project };
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: project, env, stdio: "pipe" });
  run("git", "init", "--initial-branch=main");
  writeFiles(project, { "src/main.txt": "code\n", ".gitignore": "settings.local.json\n" });
  run(entry, "init");
  run(entry, "create", NEWS, "-c", "It took a while.");
  if (setUp) run(entry, "setup", name);
  run("git", "add", "--all");
  run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Start");
  const agent = await startAgent(clients[name], { project, entry });
  t.after(() => {
    agent.close();
    rmSync(project, { recursive: true, force: true, maxRetries: 3 });
  });
  const ask = async (options) => {
    const result = await agent.run("hello", options);
    assert.equal(result.status, 0, result.stdout + result.stderr);
    return result.turns;
  };
  return { project, agent, ask };
}

const create = (client) => client.mcp("create", { name: "Scripted", content: "By the model." });
const times = (text, part) => text.split(part).length - 1;

function hasEntry(checkout) {
  const files = readdirSync(join(checkout, "entries"), { recursive: true });
  return files.some((file) => basename(file).includes("Scripted"));
}

/** The only linked worktree that Claude Code has made. */
function worktreeOf(project) {
  const folder = join(project, ".claude/worktrees");
  return join(folder, ...readdirSync(folder));
}

for (const [name, client] of Object.entries(clients)) {
  test(`${name} gets the brief once, and its call writes an entry`, async (t) => {
    const { project, ask } = await connected(t, name);
    // As `entry setup` says, Copilot has no project setting that approves a write.
    const args = name === "copilot" ? ["--allow-tool", "entry"] : [];
    const turns = await ask({ script: [create(client)], args });
    assert.equal(times(turns[0], NEWS), 1);
    assert.ok(hasEntry(project));
    assert.ok(!turns.at(-1).includes(REMINDER));
  });

  // `opencode run` ends before a plugin can answer.
  if (name === "opencode") continue;
  test(`${name} is reminded once if it changes a file and writes nothing`, async (t) => {
    const { ask } = await connected(t, name);
    const script = [client.shell("touch src/new.txt"), { text: "Done." }];
    const turns = await ask({ script, args: client.allowShell });
    assert.deepEqual(
      turns.map((turn) => turn.includes(REMINDER)),
      [false, false, true],
    );
  });
}

test("claude works from a subfolder", async (t) => {
  const { project, ask } = await connected(t, "claude");
  const turns = await ask({ cwd: join(project, "src"), script: [create(claude)] });
  assert.equal(times(turns[0], NEWS), 1);
  assert.ok(hasEntry(project));
});

test("claude writes in the worktree that it has entered", async (t) => {
  const { project, ask } = await connected(t, "claude");
  const script = [{ tool: "EnterWorktree", input: { name: "side" } }, create(claude)];
  await ask({ script, args: ["--allowedTools", "EnterWorktree"] });
  assert.deepEqual([hasEntry(worktreeOf(project)), hasEntry(project)], [true, false]);
});

test("a subagent of claude gets the brief, and writes in its own worktree", async (t) => {
  const { project, ask } = await connected(t, "claude");
  const input = {
    description: "Write",
    prompt: "Do the delegated work",
    isolation: "worktree",
    run_in_background: false,
  };
  const turns = await ask({ script: [{ tool: "Agent", input }, create(claude)] });
  assert.ok(turns[1].includes(input.prompt) && !turns[1].includes('"hello"'));
  assert.equal(times(turns[1], NEWS), 1);
  assert.deepEqual([hasEntry(worktreeOf(project)), hasEntry(project)], [true, false]);
});

test("a fork of a claude session gets a new brief", async (t) => {
  const { ask } = await connected(t, "claude");
  await ask({ script: [create(claude)] });
  const turns = await ask({ args: ["--continue", "--fork-session"] });
  assert.ok(turns[0].includes('\\"Scripted\\": \\"By the model.'));
});

test("the repository is a plugin for claude", async (t) => {
  const { project, agent, ask } = await connected(t, "claude", { setUp: false });
  for (const args of [
    ["validate", repository],
    ["marketplace", "add", repository],
    ["install", "entry@entry"],
  ]) {
    execFileSync(claude.program, ["plugin", ...args], {
      cwd: project,
      env: agent.env,
      stdio: "pipe",
    });
  }
  const call = { ...create(claude), tool: "mcp__plugin_entry_entry__create" };
  const turns = await ask({ script: [call], args: ["--allowedTools", call.tool] });
  assert.equal(times(turns[0], NEWS), 1);
  assert.ok(hasEntry(project));
});

test("codex writes with the command inside its sandbox, from a subfolder", async (t) => {
  const { project, ask } = await connected(t, "codex");
  const script = [codex.shell("! touch .git/probe && cd src && entry create Scripted -c Text")];
  await ask({ script, args: codex.allowShell });
  assert.ok(hasEntry(project));
});

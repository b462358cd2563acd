// Drives `entry mcp` through week.json with the official TypeScript client: week.mjs PATH/TO/entry
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const week = JSON.parse(readFileSync(new URL("week.json", import.meta.url), "utf8"));
const project = mkdtempSync(join(tmpdir(), "entry-"));
const kept = new Map();

const field = (text, path) => path.split(".").reduce((part, name) => part[name], JSON.parse(text));

function git(words, time = "2026-03-01T00:00:00Z") {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
  const env = { ...process.env, GIT_COMMITTER_DATE: time };
  execFileSync("git", [...identity, ...words], { cwd: project, env });
}

async function work(client, call) {
  const given = Object.entries(call.with ?? {}).map(([name, value]) => [
    name,
    kept.get(value) ?? value,
  ]);
  const result = await client.callTool({ name: call.tool, arguments: Object.fromEntries(given) });
  const { text } = result.content[0];
  assert.equal(Boolean(result.isError), "error" in call, text);
  assert.ok(text.includes(call.has ?? ""), text);
  const expected = call.error ? { "error.code": call.error } : (call.expect ?? {});
  for (const [path, value] of Object.entries(expected))
    assert.deepEqual(field(text, path), value, text);
  for (const [name, path] of Object.entries(call.keep ?? {})) kept.set(name, field(text, path));
}

try {
  git(["init", "-q"]);
  for (const { about, agent, clock, calls } of week) {
    const env = {
      CLAUDE_PROJECT_DIR: project,
      ENTRY_AGENT: agent,
      ENTRY_TEST_CLOCK: clock,
      TZ: "UTC",
    };
    const client = new Client({ name: agent, version: "1" });
    await client.connect(
      new StdioClientTransport({ command: resolve(process.argv[2]), args: ["mcp"], env }),
    );
    try {
      assert.equal((await client.listTools()).tools.length, 10);
      for (const call of calls) await work(client, call);
    } finally {
      await client.close();
    }
    git(["add", "-A"]);
    git(["commit", "-q", "--allow-empty", "-m", about], clock);
  }
  console.log(`The TypeScript client made ${week.flatMap(({ calls }) => calls).length} calls.`);
} finally {
  rmSync(project, { recursive: true });
}

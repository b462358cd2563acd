// An agent of OpenAI Agents with the journal as its tools. A scripted model needs no key.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Agent, run, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { Journal } from "entry-journal";

setTracingDisabled(true);
const model = new ScriptedModel([
  [functionCall("set_fact", { key: "db.port", value: 6432 }, { callId: "1" })],
  [assistantMessage("Noted.")],
]);

const project = mkdtempSync(join(tmpdir(), "entry-example-"));
try {
  const journal = new Journal(project);
  const { instructions } = await journal.listTools();
  const tools = await journal.tools("openai-agents");
  await run(
    new Agent({ name: "mover", model, instructions, tools }),
    "The database is on port 6432 now.",
  );
  console.log("db.port =", (await journal.getFact("db.port")).facts[0]?.value);
} finally {
  rmSync(project, { recursive: true });
}

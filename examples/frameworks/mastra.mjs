// An agent of Mastra with the journal as its tools. A mock model needs no key.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Agent } from "@mastra/core/agent";
import { MastraLanguageModelV2Mock } from "@mastra/core/test-utils/llm-mock";
import { Journal } from "entry-journal";

const input = JSON.stringify({ key: "db.port", value: 6432 });
const model = new MastraLanguageModelV2Mock({
  doGenerate: async ({ prompt }) => {
    const hasCalled = prompt.some((message) => message.role === "tool");
    return {
      content: hasCalled
        ? [{ type: "text", text: "Noted." }]
        : [{ type: "tool-call", toolCallId: "1", toolName: "set_fact", input }],
      finishReason: hasCalled ? "stop" : "tool-calls",
      usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 },
      warnings: [],
    };
  },
});

const project = mkdtempSync(join(tmpdir(), "entry-example-"));
try {
  const journal = new Journal(project);
  const { instructions } = await journal.listTools();
  const tools = await journal.tools("mastra");
  const agent = new Agent({ id: "mover", name: "mover", model, instructions, tools });
  await agent.generate("The database is on port 6432 now.");
  console.log("db.port =", (await journal.getFact("db.port")).facts[0]?.value);
} finally {
  rmSync(project, { recursive: true });
}

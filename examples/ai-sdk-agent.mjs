// An agent of the Vercel AI SDK with the journal as its tools. The SDK's mock model stands in for a
// real one, so this runs with no key and no network.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Journal } from "entry-journal";

/** Reads the follow-ups, records a fact, and closes the first by the id that the tool gave it. */
function scriptedModel() {
  return new MockLanguageModelV3({
    doGenerate: async ({ prompt }) => {
      const results = prompt.filter((message) => message.role === "tool");
      const id = JSON.stringify(results[0] ?? "").match(/"id\\":\\"(\w+)/)?.[1];
      const call = [
        { toolName: "next", input: "{}" },
        {
          toolName: "set_fact",
          input: JSON.stringify({ key: "db.port", value: 6432, agent: "mover" }),
        },
        { toolName: "mark", input: JSON.stringify({ action: "done", id }) },
      ][results.length];
      return {
        content: call
          ? [{ type: "tool-call", toolCallId: `call-${results.length}`, ...call }]
          : [{ type: "text", text: "The database has moved." }],
        finishReason: { unified: call ? "tool-calls" : "stop", raw: undefined },
        usage: {
          inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
          outputTokens: { total: 0, text: 0, reasoning: 0 },
        },
        warnings: [],
      };
    },
  });
}

const project = mkdtempSync(join(tmpdir(), "entry-example-"));
try {
  const journal = new Journal(project);
  await journal.create("Database plan", { content: "## Next\n- Move the database to port 6432" });

  const { text } = await generateText({
    model: scriptedModel(),
    system: (await journal.listTools()).instructions,
    tools: await journal.tools("ai-sdk"),
    stopWhen: stepCountIs(5),
    prompt: "Do the next piece of work in the journal.",
  });

  console.log(text);
  for (const item of (await journal.next({ all: true })).items) {
    console.log(`${item.status}: ${item.text}`);
  }
  for (const fact of (await journal.listFacts()).facts) {
    console.log(`${fact.key} = ${fact.value}, set by ${fact.agent}`);
  }
} finally {
  rmSync(project, { recursive: true });
}

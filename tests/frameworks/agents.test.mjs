import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Agent as MastraAgent } from "@mastra/core/agent";
import { MastraLanguageModelV2Mock } from "@mastra/core/test-utils/llm-mock";
import { Agent, run, setTracingDisabled } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import { generateText, stepCountIs } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Journal } from "entry-journal";

setTracingDisabled(true);
const scratch = mkdtempSync(join(tmpdir(), "entry-"));
process.env.ENTRY_CACHE_DIR = join(scratch, "cache");
after(() => rmSync(scratch, { recursive: true }));

const newJournal = () => new Journal(mkdtempSync(join(scratch, "project-")));

// Each of these has a model make the calls, and gives the tools and replies that it was shown.

async function openAIAgents(journal, calls) {
  const steps = calls.map(([name, input], place) => [
    functionCall(name, input, { callId: `${place}` }),
  ]);
  const model = new ScriptedModel([...steps, [assistantMessage("Done")]]);
  await run(new Agent({ name: "test", model, tools: await journal.tools("openai-agents") }), "Go");
  const { tools, input } = model.lastCall.request;
  return {
    schemas: Object.fromEntries(tools.map((tool) => [tool.name, tool.parameters])),
    replies: input.filter((item) => item.output).map((item) => item.output.text),
  };
}

async function aiSdk(journal, calls) {
  const shown = {};
  const doGenerate = script(calls, shown, (unified) => ({ unified }), {
    inputTokens: {},
    outputTokens: {},
  });
  const model = new MockLanguageModelV3({ doGenerate });
  const tools = await journal.tools("ai-sdk");
  await generateText({ model, tools, stopWhen: stepCountIs(9), prompt: "Go" });
  return shown;
}

async function mastra(journal, calls, provider = {}) {
  const shown = {};
  const doGenerate = script(calls, shown, (reason) => reason, {});
  const model = new MastraLanguageModelV2Mock({ doGenerate, ...provider });
  const tools = await journal.tools("mastra");
  await new MastraAgent({ id: "test", name: "test", instructions: "", model, tools }).generate(
    "Go",
  );
  return shown;
}

// Mastra rewrites the schemas for the providers that it knows.
const mastraAsOpenAI = (journal, calls) =>
  mastra(journal, calls, { provider: "openai.responses", modelId: "gpt-4o" });

function script(calls, shown, finishReason, usage) {
  return async ({ prompt, tools }) => {
    const results = prompt.filter(({ role }) => role === "tool").flatMap(({ content }) => content);
    shown.replies = results.map(({ output }) => output.value);
    shown.schemas = Object.fromEntries(tools.map((tool) => [tool.name, tool.inputSchema]));
    const [toolName, input] = calls[results.length] ?? [];
    return {
      content: toolName
        ? [{ type: "tool-call", toolCallId: `${results.length}`, toolName, input }]
        : [{ type: "text", text: "Done" }],
      finishReason: finishReason(toolName ? "tool-calls" : "stop"),
      usage,
      warnings: [],
    };
  };
}

const READ = ["facts", '{"key": "n"}'];

for (const drive of [openAIAgents, aiSdk, mastra, mastraAsOpenAI]) {
  test(`${drive.name} is told of an error, writes and reads`, async () => {
    const journal = newJournal();
    const { replies, schemas } = await drive(journal, [
      ["set_fact", '{"key": "n", "value": 1, "valid_from": "no time"}'],
      ["set_fact", '{"key": "n", "value": 6432, "source": null}'],
      READ,
    ]);
    assert.equal(JSON.parse(replies[0]).error.code, "invalid_time");
    assert.equal(JSON.parse(replies[2]).facts[0].value, 6432);
    assert.equal((await journal.getFact("n")).facts[0].value, 6432);
    for (const { name, parameters } of await journal.tools()) {
      assert.deepEqual(Object.keys(schemas[name].properties), Object.keys(parameters.properties));
    }
  });

  test(`${drive.name} only reads a past journal`, async () => {
    const journal = newJournal();
    const then = journal.asOf((await journal.setFact("n", "old")).recorded_at);
    await journal.setFact("n", "new");
    const { replies, schemas } = await drive(then, [READ]);
    assert.equal(JSON.parse(replies[0]).facts[0].value, "old");
    assert.equal(schemas.set_fact, undefined);
  });
}

test("OpenAI Agents gets strict schemas, and keeps every digit", async () => {
  const exact = '"value":12345678901234567890123.10';
  const calls = [["set_fact", `{"key":"n",${exact}}`], READ];
  const { replies, schemas } = await openAIAgents(newJournal(), calls);
  assert.ok(replies[1].includes(exact));
  assert.deepEqual(schemas.facts.required, Object.keys(schemas.facts.properties));
  assert.equal(schemas.facts.additionalProperties, false);
});

for (const example of ["ai-sdk-agent", "mastra", "openai-agents"]) {
  test(`the example ${example} records its fact`, async ({ mock }) => {
    const log = mock.method(console, "log", () => {});
    // In this process, because importing a framework takes seconds.
    await import(`./dist/${example}.mjs`);
    assert.match(log.mock.calls.at(-1).arguments.join(" "), /^db.port = 6432/);
  });
}

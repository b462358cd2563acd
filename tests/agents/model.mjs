// A stand-in for the model on loopback: it records requests and answers from a script.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

/**
 * One reply: words, or a call of `tool`. `tokens` is the size of context that the reply reports;
 * a large one makes a client compact.
 * @typedef {{text?: string, tool?: string, namespace?: string, input?: object, tokens?: number}} Step
 * @typedef {{path: string, body: any, text: string, turn: boolean}} Request
 */

const json = (value) => ({ type: "application/json", content: JSON.stringify(value) });

function stream(events, ending = "") {
  const frames = events.map((event) => {
    const name = event.type ? `event: ${event.type}\n` : "";
    return `${name}data: ${JSON.stringify(event)}\n\n`;
  });
  return { type: "text/event-stream", content: frames.join("") + ending };
}

function anthropicMessages({ text, tool, input, tokens }, id, { body }) {
  const usage = { input_tokens: tokens, output_tokens: 1 };
  const message = { id, type: "message", role: "assistant", model: body.model, usage };
  const block = tool ? { type: "tool_use", id, name: tool, input } : { type: "text", text };
  const stop = { stop_reason: tool ? "tool_use" : "end_turn" };
  if (!body.stream) return json({ ...message, ...stop, content: [block] });
  const [empty, delta] = tool
    ? [{ input: {} }, { type: "input_json_delta", partial_json: JSON.stringify(input) }]
    : [{ text: "" }, { type: "text_delta", text }];
  return stream([
    { type: "message_start", message: { ...message, content: [] } },
    { type: "content_block_start", index: 0, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: stop, usage },
    { type: "message_stop" },
  ]);
}

function openaiResponses({ text, tool, namespace, input, tokens }, id) {
  const call = { call_id: id, name: tool, namespace, arguments: JSON.stringify(input) };
  const item = tool
    ? { type: "function_call", ...call }
    : { type: "message", id, role: "assistant", content: [{ type: "output_text", text }] };
  const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
  return stream([
    { type: "response.created", response: { id } },
    { type: "response.output_item.done", item },
    { type: "response.completed", response: { id, usage } },
  ]);
}

function openaiChat({ text, tool, input, tokens }, id, { body }) {
  const call = { name: tool, arguments: JSON.stringify(input) };
  const message = tool
    ? { role: "assistant", tool_calls: [{ index: 0, id, type: "function", function: call }] }
    : { role: "assistant", content: text };
  const usage = { prompt_tokens: tokens, completion_tokens: 1, total_tokens: tokens + 1 };
  const choice = { index: 0, finish_reason: tool ? "tool_calls" : "stop" };
  const reply = (object, part) => ({
    id,
    object,
    model: body.model,
    choices: [{ ...choice, ...part }],
    usage,
  });
  return body.stream
    ? stream([reply("chat.completion.chunk", { delta: message })], "data: [DONE]\n\n")
    : json(reply("chat.completion", { message }));
}

function geminiContent({ text, tool, input, tokens }, _id, { path }) {
  const part = tool ? { functionCall: { name: tool, args: input } } : { text };
  const reply = {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
    usageMetadata: { promptTokenCount: tokens, totalTokenCount: tokens + 1 },
  };
  return path.endsWith(":streamGenerateContent") ? stream([reply]) : json(reply);
}

const APIS = [
  [/\/messages$/, anthropicMessages],
  [/\/responses$/, openaiResponses],
  [/\/chat\/completions$/, openaiChat],
  [/:(streamG|g)enerateContent$/, geminiContent],
];

// Clients also ask for titles and summaries. Those offer no tools and must not use up a step.
const offersTools = ({ tools, input }) =>
  tools?.length > 0 || (Array.isArray(input) && input.some((i) => i.type === "additional_tools"));

export async function startModel() {
  /** @type {Request[]} */
  const requests = [];
  let steps = [];

  function answer(path, text) {
    if (/count_?tokens$/i.test(path)) return json({ input_tokens: 1, totalTokens: 1 });
    const encode = APIS.find(([pattern]) => pattern.test(path))?.[1];
    if (!encode) return undefined;
    const body = JSON.parse(text);
    const request = { path, body, text, turn: offersTools(body) };
    requests.push(request);
    const step = request.turn ? steps.shift() : undefined;
    return encode({ text: "Done.", tokens: 1, ...step }, `reply_${requests.length}`, request);
  }

  const server = createServer(async (request, response) => {
    try {
      const reply = answer(request.url.split("?")[0], await readText(request));
      if (reply) response.writeHead(200, { "content-type": reply.type }).end(reply.content);
      else response.writeHead(404).end();
    } catch (error) {
      response.writeHead(400).end(String(error));
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    /** Sets the replies to the next turns. After them, every reply is "Done." */
    play(/** @type {Step[]} */ script) {
      steps = [...script];
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

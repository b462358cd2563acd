// The core's tools in the shapes that frameworks take. They are plain objects, so no framework is
// imported, and the tests hold these types against the frameworks' own.

import type { ToolDefinition, ToolList, ToolReply } from "./answers.js";
import { EntryError } from "./error.js";
import { stringifyJson } from "./json.js";

export type Framework = "openai-agents" | "ai-sdk" | "mastra";

/** The JSON Schema of a tool's arguments. */
export type ToolParameters = {
  type: "object";
  properties: Record<string, Record<string, unknown>>;
  required: string[];
};

/** One of the MCP server's tools, bound to a journal. */
export interface Tool extends Omit<ToolDefinition, "parameters"> {
  parameters: ToolParameters;
  /** Answers a model's call. Give its own text if you have it, so that numbers stay exact. */
  call(input?: string | object): Promise<ToolReply>;
}

/** A `FunctionTool` of OpenAI Agents. */
export interface OpenAIAgentsTool {
  type: "function";
  name: string;
  description: string;
  parameters: ToolParameters & { additionalProperties: false };
  strict: true;
  invoke(context: unknown, input: string): Promise<string>;
  needsApproval(): Promise<boolean>;
  isEnabled(): Promise<boolean>;
}

/** A `Tool` of the Vercel AI SDK. Its schema is a Standard Schema. */
export interface AiSdkTool {
  description: string;
  inputSchema: {
    "~standard": {
      version: 1;
      vendor: string;
      validate(value: unknown): { value: unknown };
      jsonSchema: Record<"input" | "output", () => ToolParameters>;
    };
  };
  execute(input: unknown): Promise<string>;
}

/** A `ToolAction` of Mastra. */
export interface MastraTool extends AiSdkTool {
  id: string;
}

export type Tools = Tool[] | OpenAIAgentsTool[] | Record<string, AiSdkTool>;

interface ToolSource {
  listTools(options: { strict: boolean }): Promise<ToolList>;
  callTool(name: string, input: string): Promise<ToolReply>;
}

export async function toolsOf(journal: ToolSource, framework?: Framework): Promise<Tools> {
  const list = await journal.listTools({ strict: framework === "openai-agents" });
  const tools = list.tools.map((definition) => bind(definition, journal));
  switch (framework) {
    case undefined:
      return tools;
    case "openai-agents":
      return tools.map(forOpenAIAgents);
    case "ai-sdk":
      return Object.fromEntries(tools.map((tool) => [tool.name, forAiSdk(tool)]));
    case "mastra":
      return Object.fromEntries(tools.map((tool) => [tool.name, forMastra(tool)]));
    default:
      throw new EntryError(
        "usage",
        `tools: there is no framework \`${framework}\``,
        "Use `openai-agents`, `ai-sdk` or `mastra`, or none for plain tools.",
      );
  }
}

function bind(definition: ToolDefinition, journal: ToolSource): Tool {
  return {
    ...definition,
    parameters: definition.parameters as ToolParameters,
    call: async (input = {}) =>
      journal.callTool(definition.name, typeof input === "string" ? input : stringifyJson(input)),
  };
}

// Not made with the SDK's `tool()`, which parses the arguments and so rounds their numbers.
function forOpenAIAgents({ name, description, parameters, call }: Tool): OpenAIAgentsTool {
  return {
    type: "function",
    name,
    description,
    parameters: parameters as OpenAIAgentsTool["parameters"],
    strict: true,
    invoke: async (_context, input) => (await call(input)).text,
    needsApproval: async () => false,
    isEnabled: async () => true,
  };
}

function forAiSdk({ description, parameters, call }: Tool): AiSdkTool {
  // A copy each time, because the SDK changes the schema that it is given.
  const schema = (): ToolParameters => JSON.parse(JSON.stringify(parameters));
  return {
    description,
    inputSchema: {
      "~standard": {
        version: 1,
        vendor: "entry",
        // The core checks the arguments, and its errors tell the model what to change.
        validate: (value) => ({ value }),
        jsonSchema: { input: schema, output: schema },
      },
    },
    execute: async (input) => (await call(stringifyJson(input ?? {}))).text,
  };
}

function forMastra(tool: Tool): MastraTool {
  return { id: tool.name, ...forAiSdk(tool) };
}

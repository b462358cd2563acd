// How to configure, start and script each real client.
import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/**
 * @typedef {{home: string, project: string, url: string}} Setting
 * @typedef {object} Client
 * @property {string} program
 * @property {(setting: Setting) => Record<string, string>} env
 * @property {(setting: Setting) => Record<string, string | object>} home Files, by path in HOME.
 * @property {(prompt: string) => string[]} args
 * @property {(name: string, input: object) => import("./model.mjs").Step} mcp A tool of `entry`.
 * @property {(command: string) => import("./model.mjs").Step} shell
 * @property {string[]} allowShell Arguments that stand for the user's approval of shell commands.
 * @property {(cwd: string, env: object) => Promise<void>} [trustHooks]
 */

const installed = (path) => fileURLToPath(new URL(`node_modules/${path}`, import.meta.url));
// Install scripts are not run, so two launchers are stubs and their binaries are named directly.
const platform = `${process.platform}-${process.arch}`;

/** @type {Client} */
const claude = {
  program: installed(`@anthropic-ai/claude-code-${platform}/claude`),
  env: ({ url }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  }),
  home: ({ project }) => ({
    ".claude.json": { projects: { [project]: { hasTrustDialogAccepted: true } } },
  }),
  args: (prompt) => ["-p", prompt, "--permission-mode", "default"],
  mcp: (name, input) => ({ tool: `mcp__entry__${name}`, input }),
  shell: (command) => ({ tool: "Bash", input: { command } }),
  allowShell: ["--allowedTools", "Bash"],
};

/** @type {Client} */
const codex = {
  program: installed(".bin/codex"),
  env: () => ({ STAND_IN_KEY: "dummy" }),
  home: ({ project, url }) => ({
    ".codex/config.toml": `model = "stand-in"
model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
# Otherwise the sandbox leaves a .git in the system's temporary folder.
sandbox_workspace_write.exclude_slash_tmp = true

[model_providers.stand-in]
name = "stand-in"
base_url = "${url}/v1"
env_key = "STAND_IN_KEY"
wire_api = "responses"

[projects.${JSON.stringify(project)}]
trust_level = "trusted"
`,
  }),
  args: (prompt) => ["exec", prompt],
  mcp: (name, input) => ({ namespace: "mcp__entry", tool: name, input }),
  // A login shell would replace PATH.
  shell: (cmd) => ({ tool: "exec_command", input: { cmd, login: false } }),
  allowShell: ["--sandbox", "workspace-write"],
  async trustHooks(cwd, env) {
    const tables = (await listCodexHooks(cwd, env)).map(
      (hook) =>
        `\n[hooks.state.${JSON.stringify(hook.key)}]\ntrusted_hash = "${hook.currentHash}"\n`,
    );
    appendFileSync(join(env.HOME, ".codex/config.toml"), tables.join(""));
  },
};

// Codex trusts a hook by a hash, which only its app server gives.
async function listCodexHooks(cwd, env) {
  const options = { cwd, env, stdio: ["pipe", "pipe", "ignore"], timeout: 30_000 };
  const server = spawn(codex.program, ["app-server"], options);
  const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
  send({ id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "0" } } });
  let hooks;
  for await (const line of createInterface({ input: server.stdout })) {
    const { id, result } = JSON.parse(line);
    if (id === 1) {
      send({ method: "initialized" });
      send({ id: 2, method: "hooks/list", params: { cwds: [cwd] } });
    } else if (id === 2) {
      hooks = result?.data.flatMap((folder) => folder.hooks);
      server.stdin.end();
    }
  }
  if (!hooks) throw new Error("codex app-server did not list its hooks");
  return hooks;
}

/** @type {Client} */
const gemini = {
  program: installed(".bin/gemini"),
  // Without the last, Gemini starts itself a second time to get a larger heap.
  env: ({ url }) => ({
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_API_KEY: "dummy",
    GEMINI_CLI_NO_RELAUNCH: "true",
  }),
  home: ({ project }) => ({
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
    ".gemini/trustedFolders.json": { [project]: "TRUST_FOLDER" },
  }),
  // A named model spares the request that chooses one.
  args: (prompt) => ["--model", "gemini-2.5-pro", "--prompt", prompt],
  mcp: (name, input) => ({ tool: `mcp_entry_${name}`, input }),
  shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  allowShell: ["--allowed-tools", "run_shell_command"],
};

/** @type {Client} */
const copilot = {
  program: installed(".bin/copilot"),
  env: ({ url }) => ({
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_MODEL: "stand-in",
    COPILOT_OFFLINE: "true",
    COPILOT_AUTO_UPDATE: "false",
  }),
  home: ({ project }) => ({ ".copilot/config.json": { trustedFolders: [project] } }),
  args: (prompt) => ["--prompt", prompt],
  mcp: (name, input) => ({ tool: `entry-${name}`, input }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run a command" } }),
  allowShell: ["--allow-tool", "shell"],
};

/** @type {Client} */
const opencode = {
  program: installed(`opencode-${platform}/bin/opencode`),
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: "true",
    OPENCODE_DISABLE_MODELS_FETCH: "true",
    OPENCODE_DISABLE_DEFAULT_PLUGINS: "true",
    // It would install its plugin types from npm at every start.
    npm_config_offline: "true",
  }),
  home: ({ url }) => ({
    ".config/opencode/opencode.json": {
      model: "stand-in/stand-in",
      provider: {
        "stand-in": {
          npm: "@ai-sdk/openai-compatible",
          options: { baseURL: `${url}/v1`, apiKey: "dummy" },
          models: { "stand-in": { limit: { context: 200_000, output: 8_000 } } },
        },
      },
    },
  }),
  args: (prompt) => ["run", prompt],
  mcp: (name, input) => ({ tool: `entry_${name}`, input }),
  shell: (command) => ({ tool: "bash", input: { command, description: "Run a command" } }),
  allowShell: [],
};

export const clients = { claude, codex, gemini, copilot, opencode };

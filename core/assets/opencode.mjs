// Written by `entry setup opencode`.
import { spawnSync } from "node:child_process";

const program = "entry";

export const Entry = async ({ client, directory }) => {
  const hook = (event, session) => {
    const input = JSON.stringify({ session_id: session, cwd: directory });
    const options = { input, encoding: "utf8", timeout: 30_000 };
    return spawnSync(program, ["hook", "opencode", event], options).stdout || "";
  };
  // One brief for each session keeps the model's prompt cache valid.
  const briefs = new Map();
  return {
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (!briefs.has(sessionID)) briefs.set(sessionID, hook("start", sessionID));
      if (briefs.get(sessionID)) output.system.push(briefs.get(sessionID));
    },
    event: async ({ event }) => {
      const id = event.properties?.sessionID;
      if (event.type === "session.compacted") briefs.delete(id);
      const text = event.type === "session.idle" && hook("stop", id);
      if (!text) return;
      await client.session.prompt({ path: { id }, body: { parts: [{ type: "text", text }] } });
    },
  };
};

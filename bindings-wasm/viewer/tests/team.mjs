// A project as a team leaves it: marks of every kind, a retraction, a merge and a stale document.

import { Project } from "./project.mjs";

export const WORDS = (
  "anchor basalt cobalt dynamo ember fjord garnet harbor indigo juniper " +
  "kelp lantern marble nectar onyx pewter quartz russet saffron timber"
).split(" ");

const NOTES = `---
topic: anchor
---
# Notes on basalt

See [the end](#last-part). A call of \`cobalt(one,
dynamo, two)\` wraps before ember
and goes on with fjord and \`a
b\` then \`a
b\` garnet
- A list with harbor
  that runs on to indigo
  - and nests juniper

> A quote of kelp
> with **lantern
> in marble** too

| Head | nectar |
|---|---|
| onyx | cell |
| cell | pewter |

\`\`\`
quartz()
russet()
\`\`\`
${"\nA filler line.\n".repeat(80)}
## Last part

[saffron](https://example.invalid) ends it,
with timber.
`;

const TASKS = {
  done: "Rotate the signing keys",
  dropped: "Repaint the office",
  reopened: "Renew the domain",
  claimed: "Upgrade the database",
  blocked: "Publish the release",
  deferred: "Order new laptops",
  doubted: "Add retry logic to the webhook sender",
  committed: "Remove the legacy invoice exporter",
};

export function team(name) {
  const project = new Project(name);
  const list = Object.values(TASKS).map((task) => `- ${task}\n`);
  project.commit("2026-07-14T09:00:00Z", {
    "entry.toml": 'timezone = "UTC"\n',
    "CLAUDE.md":
      "# Guide\n\n- Invoices leave through `src/exporter.py`.\n- The webhook sender has no retry logic yet.\n- Webhooks go out through `send_webhook` in `src/hooks.py`.\n",
    "src/exporter.py": "def export_invoices():\n    pass\n",
    "src/hooks.py": "def send_webhook():\n    pass\n",
    "entries/2026/07/14/plan.md": `# Plan\n\n## Next\n${list.join("")}`,
    "entries/2026/07/14/notes.md": NOTES,
  });
  const { items } = project.entry("next");
  const ids = Object.fromEntries(
    Object.entries(TASKS).map(([role, task]) => [role, items.find(({ text }) => text === task).id]),
  );
  project.entry("fact", "set", "vendor.acme.price", "10", "--source", "the quote");
  project.entry("fact", "set", "vendor.zeta.price", "12");
  project.commit("2026-07-14T10:00:00Z", {});

  project.git(["checkout", "-q", "-b", "side"]);
  project.now = "2026-07-15T09:00:00Z";
  project.entry("done", ids.done, ids.reopened, "--agent", "scout", "--note", "on every host");
  project.commit(project.now, {
    "entries/2026/07/15/hooks.md": "# Hooks\n\nAdded retry logic to the webhook sender.\n",
    "src/hooks.py": `def send_webhook(retries=3):\n${"    retry()\n".repeat(30)}`,
  });
  project.git(["checkout", "-q", "main"]);
  project.now = "2026-07-16T09:00:00Z";
  project.entry("drop", ids.dropped, "--agent", "scout", "--note", "we are moving");
  project.git(["rm", "-q", "src/exporter.py"]);
  project.git(["commit", "-q", "-m", "Remove the legacy invoice exporter"]);
  project.git(["merge", "-q", "--no-edit", "side"]);

  project.now = "2026-07-17T09:00:00Z";
  project.entry("reopen", ids.reopened, "--agent", "scout", "--note", "the card was declined");
  project.entry("fact", "retract", "vendor.zeta.price", "--source", "their letter");
  project.entry("block", ids.blocked, "--on", ids.claimed);
  project.entry("defer", ids.deferred, "2026-08-01");
  project.entry("add", "File the tax return", "--due", "2026-07-30");
  project.commit("2026-07-17T10:00:00Z", {});
  project.entry("claim", ids.claimed, "--agent", "builder");
  project.now = "2026-07-17T10:05:00Z";
  return { project, ids };
}

// The package in Node. The conformance cases run it in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Journal } from "entry-journal-wasm";

const now = new Date("2026-03-02T09:00:00Z");
const plan = "# Plan\n\n## Next\n- Rotate the keys\n";

test("files may be text or bytes, in an object or a map", async () => {
  const path = "entries/2026/03/01/plan.md";
  for (const files of [{ [path]: plan }, new Map([[path, Buffer.from(plan)]])]) {
    const journal = await Journal.open({ files, now });
    assert.equal((await journal.next()).items[0].text, "Rotate the keys");
  }
});

test("saved changes open as the same journal", async () => {
  const journal = await Journal.open({ now, agent: "scout" });
  const writes = await Promise.all([
    journal.create("A plan", { content: plan }),
    journal.setFact("port", 2n ** 64n),
    journal.next({ claim: true }),
  ]);
  assert.equal(writes[0].file_changes.at(-1).path, writes[0].path);
  const changes = writes.flatMap((write) => write.file_changes);
  const files = changes.map(({ path, content }) => [path, content]);
  const reopened = await Journal.open({ files, now });
  assert.equal((await reopened.getFact("port")).facts[0].value, 2n ** 64n);
  assert.equal((await reopened.next()).items[0].claim.agent, "scout");
  assert.ok(!("file_changes" in (await reopened.list())));
});

test("a bad clock or zone is named", async () => {
  await assert.rejects(Journal.open({}), /`now` is required/);
  await assert.rejects(Journal.open({ now: "noon" }), { code: "invalid_time" });
  await assert.rejects(Journal.open({ now, timezone: "Mars/Olympus" }), /not a time zone/);
});

test("a bundle opens with its clock standing at the export", async () => {
  const journal = await Journal.open({ files: { "entries/2026/03/01/plan.md": plan }, now });
  const { bundle } = await journal.export();
  assert.deepEqual(await (await Journal.fromBundle(bundle)).next(), await journal.next());
  await assert.rejects(Journal.fromBundle(plan), { code: "invalid_input" });
});

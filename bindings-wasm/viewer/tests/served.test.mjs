// What only `entry view` does: it follows the files, takes marks, and refuses strangers.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { click, press, rows, setClock, settled, useBrowser } from "./browser.mjs";
import { Project } from "./project.mjs";
import { team } from "./team.mjs";

const visit = useBrowser();
const { project, ids } = team("served");

function send(address, headers = {}, body = undefined) {
  return new Promise((resolve, reject) => {
    const options = { method: body ? "POST" : "GET", headers, agent: false };
    request(address, options, async (reply) =>
      resolve({ status: reply.statusCode, text: await text(reply) }),
    )
      .on("error", reject)
      .end(body);
  });
}

test("a request needs the token, and this origin and host name", async (t) => {
  const address = await project.serve(t);
  const { origin, port } = new URL(address);
  const drop = JSON.stringify({ id: ids.doubted });
  assert.equal((await send(address, { origin })).status, 200);
  for (const [base, headers] of [
    [`${origin}/`, {}],
    [`${origin}/${"0".repeat(32)}/`, {}],
    [origin + new URL(await project.serve(t)).pathname, {}],
    [address, { origin: "https://example.invalid" }],
    [address, { origin: "http://127.0.0.1:1" }],
    [address, { origin: "null" }],
    [address, { host: `example.invalid:${port}` }],
  ]) {
    assert.equal((await send(base, headers)).status, 403);
    assert.equal((await send(`${base}call/drop`, headers, drop)).status, 403);
  }
  assert.notEqual(project.entry("why", ids.doubted).item.status, "dropped");
});

test("the page's calls cannot name a file to write, or another operation", async (t) => {
  const address = await project.serve(t);
  for (const [name, body] of [
    ["list", '{"receipt": "r.json"}'],
    ["audit", '{"fix": true}'],
    ["export", '{"file": "r.json"}'],
  ]) {
    assert.match((await send(`${address}call/${name}`, {}, body)).text, /does not take/);
  }
  assert.equal(existsSync(join(project.root, "r.json")), false);
});

test("a new entry appears within a second, also the first, and reading changes nothing", async (t) => {
  const fresh = new Project("fresh");
  const address = await fresh.serve(t);
  const page = await visit(t, address);
  await settled(page);
  for (const name of ["first", "second"]) {
    const { path } = fresh.entry("create", name, "--content", "Text");
    await page.waitForSelector(`[data-id="${path}"]`, { timeout: 1000 });
  }
  const changes = async () => JSON.parse((await send(`${address}changes/none`)).text).changes;
  await sleep(500);
  const before = await changes();
  for (const key of "2345") await press(page, key);
  await sleep(200);
  assert.equal(await changes(), before);
});

test("j goes on past the first page of rows", async (t) => {
  const long = new Project("long");
  const names = Array.from({ length: 52 }, (_, number) => `entries/2026/07/20/n${number + 10}.md`);
  long.commit(long.now, Object.fromEntries(names.map((name) => [name, `# ${name}\n`])));
  const page = await visit(t, await long.serve(t));
  await click(page, "a.row >> nth=49");
  await press(page, "j");
  await page.waitForSelector(
    `[data-id="${long.entry("list").entries[50].path}"][aria-current=true]`,
  );
});

test("keys and clicks mark an item, and a claim from elsewhere shows", async (t) => {
  const page = await visit(t, `${await project.serve(t)}#view=follow-ups`);
  const id = ids.reopened;
  const becomes = async (status) => {
    await page.waitForSelector(`[data-status=${status}] [data-id="${id}"]`);
    await page.waitForSelector(".marks button:enabled");
    await settled(page);
    assert.equal(project.entry("why", id).item.status, status);
  };
  await click(page, `[data-id="${id}"]`);
  await page.fill("[aria-label=Why]", "paid by transfer");
  await click(page, ".marks >> text=Done");
  await becomes("done");
  assert.match(project.entry("why", id).item.evidence[0].text, /paid by transfer/);
  for (const [key, status] of [
    ["o", "open"],
    ["x", "dropped"],
    ["o", "open"],
  ]) {
    await press(page, key);
    await becomes(status);
  }
  await press(page, "f");
  await page.keyboard.type("whenever\n");
  assert.match(await page.textContent(".marks [role=alert]"), /whenever/);
  await page.fill("[aria-label=Until]", "3d");
  await press(page, "Enter");
  await becomes("deferred");

  const { id: taken } = project.entry("next", "--claim", "--agent", "scout").items[0];
  await page.waitForSelector(`[data-status=claimed] [data-id="${taken}"]`);
  await setClock(page, "at", "2026-07-15");
  assert.equal(await page.locator(".marks").count(), 0);
});

test("the audit has the command's lines, and c confirms a suspect", async (t) => {
  const page = await visit(t, `${await project.serve(t)}#view=audit`);
  await settled(page);
  const { findings, suspects } = project.answer("audit", "--review");
  assert.deepEqual(
    await rows(page),
    [...findings, ...suspects].map(({ id }) => id),
  );
  await press(page, "j");
  assert.match(await page.textContent(".reasons"), /src\/exporter.py was deleted/);
  await click(page, `[data-id="${suspects[0].id}"]`);
  await press(page, "c");
  await page.waitForSelector(`[data-id="${suspects[0].id}"]`, { state: "detached" });
  assert.equal(project.answer("audit", "--review").suspects.length, suspects.length - 1);
});

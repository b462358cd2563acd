// The page in headless Chromium, from file://, against the command's answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { click, highlighted, press, rows, setClock, settled, useBrowser } from "./browser.mjs";
import { Project, pageOf } from "./project.mjs";

const visit = useBrowser();
const PLAN = "entries/2026/07/01/plan.md";

const shop = new Project("shop");
shop.commit("2026-07-01T09:00:00Z", {
  "entry.toml": 'timezone = "Europe/Berlin"\n',
  "schema.sql": "create table orders;\n",
  [PLAN]: `---\nkind: analysis\n---\n# Plan\n\nThe supplier looks safe.\n\n## Next
- Rotate the signing keys\n- Audit the supplier\n- Repaint the office\n- Review the schema\n`,
});
const [rotate, , repaint, review] = shop.entry("next", PLAN).items.map(({ id }) => id);
shop.entry("keep", review, "until:schema.sql");
shop.now = "2026-07-01T10:00:00Z";
shop.entry("fact", "set", "risk", "low", "--from", "2026-06-01", "--agent", "scout");
shop.commit("2026-07-03T09:00:00Z", {
  "entries/2026/07/03/keys.md": `# Keys\n\nAll services\nrestarted.\nCloses: ${rotate.slice(0, 7)}\n\nSee [the plan](../01/plan.md).\n`,
});
shop.now = "2026-07-04T09:00:00Z";
shop.entry("drop", repaint);
// Both an entry and a fact are corrected after the event.
shop.commit("2026-07-10T09:00:00Z", {
  "entries/2026/07/02/breach.md": "# Breach\n\nThe supplier had a breach in June.\n",
});
shop.now = "2026-07-10T10:00:00Z";
shop.entry("fact", "set", "risk", "high", "--from", "2026-06-15", "--source", "the breach report");
shop.now = "2026-07-20T12:00:00Z";
const bundle = shop.export();
const withBundle = pageOf(bundle);
const bare = pageOf();

function flags(at, known) {
  return [...(at ? ["--at", at] : []), ...(known ? ["--known-at", known] : [])];
}

function paths(found) {
  return found.map(({ path }) => path);
}

async function assertFacts(page, clocks) {
  const [fact] = shop.entry("fact", "list", ...clocks).facts;
  await click(page, "nav >> text=Facts");
  assert.deepEqual(await page.locator(".pair b").allTextContents(), fact ? [fact.value] : []);
  return fact?.value;
}

async function assertEntries(page, clocks) {
  await click(page, "nav >> text=Entries");
  const { entries } = shop.entry("list", ...clocks);
  assert.deepEqual(await rows(page), paths(entries));
  assert.equal(await page.locator("a.cell").count(), new Set(entries.map((it) => it.date)).size);

  await page.fill("[type=search]", "supplier");
  await settled(page);
  assert.deepEqual(await rows(page), paths(shop.entry("search", "supplier*", ...clocks).hits));

  await click(page, "nav >> text=Follow-ups");
  const { items } = shop.entry("next", "--all", ...clocks);
  for (const status of ["open", "likely_done", "done", "dropped", "expired"]) {
    const ids = items.filter((item) => item.status === status).map(({ id }) => id);
    assert.deepEqual(await rows(page, `[data-status=${status}]`), ids, status);
  }
  return entries.length;
}

for (const [name, addressFor] of Object.entries({
  bundle: () => withBundle,
  served: (t) => shop.serve(t),
})) {
  test(`both clocks drive every view across a backdated correction: ${name}`, async (t) => {
    const page = await visit(t, await addressFor(t));
    for (const [at, known, risk, entries] of [
      ["", "", "high", 3],
      ["2026-07-02", "", "high", 2],
      ["", "2026-07-02", "low", 1],
      ["2026-07-02", "2026-07-09", "low", 1],
      ["2026-07-02", "2026-07-11", "high", 2],
      ["now", "2026-07-09", "low", 2],
      ["2026-06-10", "2026-07-11", "low", 0],
    ]) {
      await setClock(page, "at", at);
      await setClock(page, "known", known);
      assert.equal(await assertFacts(page, flags(at, known)), risk);
      assert.equal(await assertEntries(page, flags(at, known)), entries);
    }
  });
}

test("a folder gives the same answers, and says that it has no history", async (t) => {
  const page = await visit(t, bare);
  await page.setInputFiles("[name=folder]", shop.root);
  await setClock(page, "at", "2026-07-05");
  assert.equal(await assertEntries(page, flags("2026-07-05")), 3);
  assert.ok((await rows(page, "[data-status=open]")).includes(review), "the watched file is read");
  assert.equal(await assertFacts(page, flags("2026-07-05")), "high");

  await setClock(page, "known", "2026-07-09");
  assert.equal(await assertFacts(page, flags("2026-07-05", "2026-07-09")), "low");
  await click(page, "nav >> text=Entries");
  assert.equal(await page.textContent(".empty h2"), "A folder has no git history");
  await click(page, ".empty a");
  assert.equal((await rows(page)).length, 3);
});

test("a dropped folder of entries and a dropped bundle open", async (t) => {
  const page = await visit(t, bare);
  const input = await page.context().newCDPSession(page);
  const drop = async (file, name) => {
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await input.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
    await page.waitForSelector(`h1[title="${name}"]`);
    return rows(page);
  };
  const listed = paths(shop.entry("--journal", "entries", "list").entries);
  assert.deepEqual(await drop(join(shop.root, "entries"), "entries"), listed);
  assert.deepEqual(await drop(bundle, "shop.json"), paths(shop.entry("list").entries));
});

test("a file that is no bundle is named, and the open journal is kept", async (t) => {
  const page = await visit(t, withBundle);
  await settled(page);
  await page.setInputFiles("[name=bundle]", join(shop.root, "schema.sql"));
  assert.match(await page.textContent("[role=alert]"), /“schema.sql” is not a whole bundle/);
  for (const [name, buffer, cause] of [
    ["cut.json.gz", gzipSync(readFileSync(bundle)).subarray(0, 300), "is cut short"],
    ["logo.png", Buffer.from("\x89PNG\r\n\xff", "latin1"), "is not a whole bundle"],
    ["package.json", Buffer.from('{"name": "a", "version": "1.0.0"}'), "is not a whole bundle"],
  ]) {
    await page.setInputFiles("[name=bundle]", { name, buffer, mimeType: "text/plain" });
    await page.waitForSelector(`[role=alert] >> text=“${name}” ${cause}`);
  }
  await click(page, "text=Back to shop");
  assert.equal((await rows(page)).length, 3);
});

test("a follow-up leads to the line that finished it, and to where it was written", async (t) => {
  const page = await visit(t, `${withBundle}#view=follow-ups`);
  await click(page, `[data-status=done] [data-id="${rotate}"]`);
  assert.equal(await highlighted(page), shop.entry("why", rotate).item.evidence[0].text);
  assert.equal(
    await page.textContent(".reasons:not(:empty)"),
    shop.entry("why", rotate).reasons.join(" "),
  );
  await click(page, ".places >> text=Written");
  assert.equal(await highlighted(page), "Rotate the signing keys");
});

test("the plot has each version, its provenance, and a way to its moment", async (t) => {
  const page = await visit(t, `${withBundle}#view=facts`);
  await settled(page);
  const { facts } = shop.entry("fact", "history", "risk");
  const values = facts.map(({ value }) => value);
  assert.deepEqual(await page.locator(".version").allTextContents(), values);
  await page.hover(".version >> text=high");
  assert.match(await page.textContent(".provenance"), /the breach report/);

  await click(page, ".version >> nth=0");
  const place = new URLSearchParams(new URL(page.url()).hash.slice(1));
  assert.deepEqual(
    [place.get("at"), place.get("known")],
    [facts[0].valid_from, facts[0].known_from],
  );
  assert.equal(await page.textContent(".value"), "low");
  assert.equal(await page.locator(".story tbody tr").count(), 1);
});

test("keys move the clocks and rows, and the address keeps the state", async (t) => {
  const page = await visit(t, withBundle);
  await settled(page);
  await press(page, "j");
  assert.equal(await page.textContent(".prose h1"), "Breach");
  await press(page, "h");
  assert.deepEqual(await rows(page), ["entries/2026/07/03/keys.md"]);
  await press(page, "3");
  await press(page, ",");
  assert.equal(await page.textContent(".value"), "high");
  await page.focus(".known [type=range]");
  await press(page, "ArrowLeft");
  assert.equal(await page.textContent(".value"), "low");

  await page.waitForURL(/known=2026-07-10T09/);
  await page.reload();
  await settled(page);
  assert.equal(await page.textContent(".value"), "low");
  await press(page, "n");
  assert.equal(await page.textContent(".value"), "high");
  await page.goBack();
  await settled(page);
  assert.equal(await page.textContent(".value"), "low");
});

test("a time that cannot be read gets the core's message", async (t) => {
  const page = await visit(t, withBundle);
  await setClock(page, "at", "03/04/2026");
  assert.match(await page.textContent("[role=alert]"), /03\/04\/2026/);
  await click(page, ".present");
  assert.equal((await rows(page)).length, 3);
});

test("a phone shows the list or the entry, and nothing overflows", async (t) => {
  const page = await visit(t, withBundle, { viewport: { width: 360, height: 740 } });
  await click(page, "a.row >> text=Keys");
  assert.equal(await page.isVisible(".list"), false);
  await click(page, ".prose >> text=the plan");
  assert.equal(await page.textContent(".prose h1"), "Plan");
  await click(page, ".back");
  await click(page, 'a.cell[title^="2 Jul"]');
  assert.deepEqual(await rows(page), ["entries/2026/07/02/breach.md"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a counter journal has a strip, and its clock steps by partition", async (t) => {
  const builds = new Project("builds");
  for (const number of [1, 2, 10]) {
    builds.commit(`2026-07-${10 + number}T09:00:00Z`, {
      [`entries/build-${number}/notes.md`]: `# Build ${number}\n\n**Date:** 2026-07-${10 + number}\n`,
    });
  }
  const page = await visit(t, pageOf(builds.export()));
  await settled(page);
  assert.equal(await page.locator(".strip a").count(), 3);
  await press(page, "[");
  await press(page, "[");
  assert.equal(await page.inputValue("#at"), "build-2");
  assert.deepEqual(await rows(page), paths(builds.entry("list", "--at", "build-2").entries));
  assert.equal(await page.locator(".strip a").count(), 2);
});

const MARKUP = [
  "</script><script>alert(1)</script>",
  '<img src="https://example.invalid/a.png" onerror="alert(2)">',
  "[link](javascript:alert(3)) [link](JaVaScRiPt&#58;alert(4)) <javascript:alert(5)>",
  "![remote](https://example.invalid/b.png) [data](data:text/html,<script>alert(6)</script>)",
  '<iframe src="https://example.invalid/"></iframe><style>@import "https://example.invalid/c";</style>',
  "<svg onload=alert(7)> <!-- $& $` <!--data-->",
];
const marked = new Project("markup");
marked.entry("fact", "set", "--source", MARKUP[1], "--agent", MARKUP[0], MARKUP[1], MARKUP[0]);
marked.commit(marked.now, {
  "entries/2026/07/20/<img src=x onerror=alert(8)>.md": `# ${MARKUP[1]}\n\n${MARKUP.join("\n\n")}
\n## Next\n${MARKUP.map((line) => `- Remove ${line}\n`).join("")}`,
});
const markedPage = pageOf(marked.export());

// With the page's policy switched off, the rendering has to be safe by itself.
for (const bypassCSP of [false, true]) {
  test(`markup in a journal stays text, ${bypassCSP ? "without" : "with"} the policy`, async (t) => {
    const page = await visit(t, markedPage, { bypassCSP });
    const assertInert = async () => {
      const active =
        "#app :is(script, img, iframe, style, [onerror], [onload], a[href]:not([href^='#']))";
      assert.equal(await page.locator(active).count(), 0);
    };
    await settled(page);
    assert.ok((await page.textContent(".prose")).includes(MARKUP[0]));
    assert.match(await page.textContent(".prose"), /Image: remote/);
    await assertInert();
    await page.fill("[type=search]", "onerror alert");
    await settled(page);
    assert.equal((await rows(page)).length, 1);
    await assertInert();
    await click(page, "nav >> text=Follow-ups");
    await click(page, "a.row >> nth=1");
    await assertInert();
    await click(page, "nav >> text=Facts");
    await page.hover(".version");
    assert.equal(await page.textContent(".value"), MARKUP[0]);
    await assertInert();
  });
}

test("each repeat of one day opens its own entry", async (t) => {
  const twice = new Project("twice");
  const text = "# Work\n\n## Next\n- Rotate the signing keys\n";
  twice.commit(twice.now, { "entries/2026/07/20/a.md": text, "entries/2026/07/20/b.md": text });
  const page = await visit(t, `${pageOf(twice.export())}#view=follow-ups`);
  await settled(page);
  const { items } = twice.entry("next", "--all");
  assert.equal((await rows(page)).length, items.length);
  for (const [index, { path }] of items.entries()) {
    await click(page, `a.row >> nth=${index}`);
    assert.equal(await page.getAttribute("article", "data-path"), path);
  }
});

test("an address from one journal is not applied to the next", async (t) => {
  const page = await visit(t, `${bare}#view=facts&journal=other.json&at=2020-01-01`);
  await page.setInputFiles("[name=bundle]", bundle);
  await settled(page);
  assert.deepEqual(await rows(page), paths(shop.entry("list").entries));
});

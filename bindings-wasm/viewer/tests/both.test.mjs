// The same checks of the one-file page and of `entry view`, against the command's answers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import axe from "axe-core";
import { click, highlighted, press, rows, setClock, settled, useBrowser } from "./browser.mjs";
import { pageOf } from "./project.mjs";
import { team, WORDS } from "./team.mjs";

const visit = useBrowser();
const { project, ids } = team("team");
const offline = pageOf(project.export());
const idsOf = (items) => items.map(({ id }) => id);

async function search(page, query) {
  await page.fill("[type=search]", query);
  await settled(page);
}

for (const backEnd of ["offline", "served"]) {
  const open = async (t, fragment = "", options = {}) => {
    const address = backEnd === "served" ? await project.serve(t) : offline;
    const page = await visit(t, address + fragment, options);
    await settled(page);
    return page;
  };

  describe(backEnd, () => {
    test("every hit opens at its line, also while the word is being typed", async (t) => {
      const page = await open(t);
      for (const word of WORDS) {
        const typed = word.slice(0, -1);
        await search(page, typed);
        const { hits } = project.entry("search", `${typed}*`);
        assert.deepEqual(
          await rows(page),
          hits.map(({ path }) => path),
        );
        await press(page, "Enter");
        await page.waitForSelector("a.row:focus");
        await settled(page);
        const lines = readFileSync(join(project.root, hits[0].path), "utf8").split("\n");
        assert.ok(lines[hits[0].line - 1].includes(word), word);
        assert.ok((await highlighted(page)).includes(word), word);
        assert.equal(await page.getAttribute(".lit", "data-line"), String(hits[0].line));
      }
    });

    test("the queue says who holds what, and a mark says who, when and why", async (t) => {
      const page = await open(t, "#view=follow-ups");
      const { items } = project.entry("next", "--all");
      assert.deepEqual((await rows(page)).sort(), idsOf(items).sort());
      for (const status of ["claimed", "blocked", "deferred", "done", "dropped"]) {
        const listed = await rows(page, `[data-status=${status}]`);
        assert.deepEqual(
          listed,
          idsOf(items.filter((it) => (it.claim ? "claimed" : it.status) === status)),
        );
        assert.ok(listed.includes(ids[status]), status);
      }
      assert.match(await page.textContent(".list"), /claimed by builder.*due 30 Jul 2026/);
      for (const [role, why] of [
        ["done", "on every host"],
        ["dropped", "we are moving"],
        ["reopened", "the card was declined"],
      ]) {
        await click(page, `[data-id="${ids[role]}"]`);
        assert.match(await page.textContent(".quote"), new RegExp(`scout on 2026-07-1.*${why}`));
        assert.equal(await highlighted(page), items.find(({ id }) => id === ids[role]).text);
      }
    });

    test("review shows the excerpts, and commits among them", async (t) => {
      const page = await open(t, "#view=review");
      assert.deepEqual(await rows(page), idsOf(project.entry("review").items));
      await click(page, `[data-id="${ids.committed}"]`);
      assert.match(await page.textContent(".quote cite"), /^commit [0-9a-f]{7}/);
      await click(page, `[data-id="${ids.doubted}"]`);
      await click(page, ".quote a");
      assert.equal(await highlighted(page), "Added retry logic to the webhook sender.");
      await page.goto(page.url().replace("view=review", "view=follow-ups&at=2026-07-14"));
      await settled(page);
      assert.equal(await highlighted(page), "Add retry logic to the webhook sender");
    });

    test("facts are filtered by any part of the key, and show their source", async (t) => {
      const page = await open(t, "#view=facts");
      assert.match(await page.textContent(".story .about"), /Source: the quote/);
      await search(page, "Price");
      assert.deepEqual(await rows(page), ["vendor.acme.price", "vendor.zeta.price"]);
      await search(page, "zeta");
      assert.match(await page.textContent(".story .about"), /Retracted 17 Jul.*their letter/);
      await setClock(page, "known", "2026-07-15");
      assert.equal(await page.textContent(".value"), "12");
      assert.equal(await page.locator(".version[aria-current=true]:not(.unknown)").count(), 1);
    });

    test("a typed time outlasts a click, Escape cancels, and Back undoes a step", async (t) => {
      const page = await open(t);
      await page.focus("#at");
      await settled(page);
      await page.fill("#at", "15 Jul 2026, 18:00");
      await click(page, "nav >> text=Follow-ups");
      assert.equal(await page.inputValue("#at"), "15 Jul 2026, 18:00");
      await page.focus("#at");
      await settled(page);
      await page.fill("#at", "2026-07-01");
      await press(page, "Escape");
      await press(page, "[");
      assert.equal(await page.inputValue("#at"), "14 Jul 2026");
      await page.goBack();
      await settled(page);
      assert.equal(await page.inputValue("#at"), "15 Jul 2026, 18:00");
    });

    test("a search leaves the chosen day, and links and keys scroll the entry", async (t) => {
      const page = await open(t, "#in=2026-07-15");
      await search(page, "basalt");
      await press(page, "Enter");
      await press(page, "PageDown");
      assert.ok(await page.$eval(".detail .scroll", (pane) => pane.scrollTop > 100));
      await click(page, ".prose >> text=the end");
      assert.equal(await highlighted(page), "Last part");
      await click(page, '[title="Light or dark"]');
      await page.reload();
      assert.equal(await page.evaluate(() => document.documentElement.style.colorScheme), "dark");
    });

    for (const [colorScheme, width, height] of [
      ["light", 1280, 800],
      ["dark", 360, 700],
    ]) {
      test(`axe-core finds nothing: ${colorScheme}, ${width} px`, async (t) => {
        const page = await open(t, "", { colorScheme, viewport: { width, height } });
        await page.evaluate(axe.source);
        for (const key of "1j2j3j4j5j") {
          await press(page, key);
          const { violations } = await page.evaluate("axe.run()");
          const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.target)}`);
          assert.deepEqual(found, [], page.url());
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        }
      });
    }
  });
}

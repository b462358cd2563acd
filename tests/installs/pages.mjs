// Opens the WASM package that is installed in the current folder: in a plain page, in a page that
// Vite builds, and under Vite's development server.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { withPage } from "../drivers/chromium.mjs";

const vite = await import(createRequire(`${process.cwd()}/`).resolve("vite"));

function writePage(specifier) {
  const script = `
    import { Journal } from "${specifier}";
    const journal = await Journal.open({ now: () => new Date() });
    await journal.create("A first entry", { content: "## Next\\n- Rotate the keys" });
    document.querySelector("p").textContent = (await journal.next()).items[0].text;`;
  writeFileSync("index.html", `<!doctype html><p></p><script type="module">${script}</script>`);
}

async function showsFollowUp(page) {
  assert.equal(await page.locator("p:not(:empty)").textContent(), "Rotate the keys");
}

writePage("./node_modules/entry-journal-wasm/dist/index.js");
await withPage(".", showsFollowUp);

writePage("entry-journal-wasm");
await vite.build({ logLevel: "warn" });
await withPage("dist", showsFollowUp);

const server = await (await vite.createServer({ logLevel: "warn" })).listen();
try {
  await withPage("dist", async (page) => {
    await page.unrouteAll({ behavior: "wait" });
    await page.goto(server.resolvedUrls.local[0]);
    await showsFollowUp(page);
  });
} finally {
  await server.close();
}

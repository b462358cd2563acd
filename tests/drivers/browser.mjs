// Reads plans from stdin, runs them through the WASM package in Chromium, and prints the answers.

import { json } from "node:stream/consumers";
import { withPage } from "./chromium.mjs";

async function runInPage(plansText) {
  const entry = await import("/bindings-wasm/dist/index.js");
  const { answer } = await import("/tests/drivers/step.mjs");
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const reports = [];
  for (const { files, bundle, clock, timezone, bare, steps } of JSON.parse(plansText)) {
    let now = clock;
    const arriving = ([path, content]) => [path, { content, arrived: clock }];
    const options = { files: Object.entries(files).map(arriving), now: () => now, timezone, bare };
    const journal = await (bundle
      ? entry.Journal.fromBundle(bundle, options)
      : entry.Journal.open(options));
    const answers = [];
    for (const step of steps) {
      now = step.clock;
      const { file_changes = [], ...rest } = await answer(entry, journal, step);
      for (const { path, content } of file_changes) {
        files[path] = content === null ? undefined : decoder.decode(content);
      }
      answers.push(entry.stringifyJson(rest));
    }
    journal.close();
    reports.push({ answers, files });
  }
  return JSON.stringify(reports);
}

const plans = JSON.stringify(await json(process.stdin));
console.log(await withPage(".", (page) => page.evaluate(runInPage, plans)));

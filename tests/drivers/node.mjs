// Reads plans from stdin, runs them through the Node package, and prints the answers.

import { json } from "node:stream/consumers";
import * as entry from "entry-journal";
import { answer } from "./step.mjs";

const reports = [];
for (const plan of await json(process.stdin)) {
  process.env.TZ = plan.timezone;
  const journal = new entry.Journal(plan.root, { bare: plan.bare });
  const answers = [];
  for (const step of plan.steps) {
    process.env.ENTRY_TEST_CLOCK = step.clock;
    answers.push(entry.stringifyJson(await answer(entry, journal, step)));
  }
  reports.push({ answers });
}
console.log(JSON.stringify(reports));

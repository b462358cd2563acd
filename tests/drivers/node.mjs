// Reads plans from stdin, runs them through the Node package, and prints the answers.

import assert from "node:assert/strict";
import { json } from "node:stream/consumers";
import * as entry from "entry-journal";
import { answer, camelCase } from "./step.mjs";

const plans = await json(process.stdin);
const anySnapshot = await new entry.Journal(plans[0].root).snapshot();
const reports = [];
for (const plan of plans) {
  process.env.TZ = plan.timezone;
  const journal = new entry.Journal(plan.root, { bare: plan.bare });
  const answers = [];
  for (const step of plan.steps) {
    process.env.ENTRY_TEST_CLOCK = step.clock;
    const live = await answer(entry, journal, step);
    if (!live.error && camelCase(step.call) in anySnapshot && !step.request.includes('"receipt"')) {
      assert.deepEqual(await answer(entry, await journal.snapshot(), step), live);
    }
    answers.push(entry.stringifyJson(live));
  }
  reports.push({ answers });
}
console.log(JSON.stringify(reports));

// Prints the seconds that the WASM package takes on a bundle: wasm.mjs BUNDLE WORD
import { readFileSync } from "node:fs";
import { Journal, load } from "../bindings-wasm/dist/node.js";

const seconds = {};
async function time(job, work) {
  const started = performance.now();
  const result = await work();
  seconds[job] = (performance.now() - started) / 1000;
  return result;
}

await load();
const journal = await time("open", () => Journal.fromBundle(readFileSync(process.argv[2], "utf8")));
await time("first `search`", () => journal.search(process.argv[3], { limit: 10 }));
// The last time counts, when the engine has compiled what is hot.
for (let round = 0; round < 4; round++) {
  await time("`search`", () => journal.search(process.argv[3], { limit: 10 }));
  await time("`next`", () => journal.next());
}
console.log(JSON.stringify(seconds));

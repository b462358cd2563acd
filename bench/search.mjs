// Prints the mean seconds for a top ten from a snapshot: search.mjs PROJECT QUERIES_AS_JSON
import { Journal } from "entry-journal";

const snapshot = await new Journal(process.argv[2]).snapshot();
const queries = JSON.parse(process.argv[3]);
const rounds = [];
for (let round = 0; round < 5; round++) {
  const started = performance.now();
  for (const query of queries) await snapshot.search(query, { limit: 10 });
  rounds.push((performance.now() - started) / queries.length / 1000);
}
console.log(rounds.sort((a, b) => a - b)[2]);

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { EntryError, Journal, parseJson, stringifyJson } from "entry-journal";

const require = createRequire(import.meta.url);
const repository = join(import.meta.dirname, "../..");
const scratch = mkdtempSync(join(tmpdir(), "entry-"));
process.env.ENTRY_CACHE_DIR = join(scratch, "cache");
after(() => rmSync(scratch, { recursive: true }));

const newJournal = () => new Journal(mkdtempSync(join(scratch, "project-")));

test("require and import give the same classes", () => {
  assert.equal(require("entry-journal").Journal, Journal);
  assert.equal(require("entry-journal").EntryError, EntryError);
});

test("an optional argument may be given by place, by name or not at all", async () => {
  const journal = newJournal();
  assert.equal((await journal.create("a", "By place", { content: "x" })).title, "By place");
  assert.equal((await journal.create("b", { title: "By name" })).title, "By name");
  assert.equal((await journal.create("c", undefined, { unique: undefined })).title, "C");
  assert.equal((await new Journal(pathToFileURL(journal.root)).list()).entries.length, 3);
});

test("a time may be a Date", async () => {
  const { at } = await newJournal().listFacts({ at: new Date("2026-03-02T09:00:00.123+09:00") });
  assert.equal(at, "2026-03-02T00:00:00.123000Z");
});

test("a value keeps its type, and an object is not taken for options", async () => {
  const journal = newJournal();
  const values = [null, "12", 2 ** 53 - 1, 2n ** 53n + 1n, 1e300, { validFrom: [-(10n ** 30n)] }];
  for (const value of values) {
    await journal.setFact("a", value);
    assert.deepEqual((await journal.getFact("a")).facts[0].value, value);
  }
});

test("long digits inside strings and fractions are left alone", () => {
  const text = '["\\\\",12345678901234567890,"\\", 12345678901234567890",0.1234567890123456]';
  const value = ["\\", 12345678901234567890n, '", 12345678901234567890', 0.1234567890123456];
  assert.deepEqual(parseJson(text), value);
  assert.equal(stringifyJson(value), text);
});

test("a mistaken call rejects with its cause, and writes nothing", async () => {
  const journal = newJournal();
  const mistakes = [
    [() => journal.setFact("a", Number.NaN), /NaN/],
    [() => journal.setFact("a", new Map([[1, 2]])), /Map/],
    [() => journal.setFact("a"), /value/],
    [() => journal.setFact("a", 1, { validFrom: new Date("never") }), /Invalid Date/],
    [() => journal.setFact("a", 1, { from: "today" }), /unknown field `from`/],
    [() => journal.setFact("a", 1, "today"), /too many arguments/],
  ];
  for (const [call, message] of mistakes) {
    await assert.rejects(call, { name: "EntryError", code: "usage", message });
  }
  assert.deepEqual((await journal.listFacts()).facts, []);
  assert.throws(() => new Journal(join(scratch, "absent")), { code: "not_found" });
});

test("a snapshot does not see later writes", async () => {
  const journal = newJournal();
  await journal.setFact("risk", "low");
  const snapshot = await journal.snapshot();
  const later = await journal.setFact("risk", "high", { validFrom: "2d", validTo: "forever" });
  assert.equal((await snapshot.getFact("risk")).facts[0].value, "low");
  assert.ok(snapshot.takenAt < later.recorded_at);
});

test("calls made at once lose nothing", async () => {
  const journal = newJournal();
  await Promise.all(Array.from({ length: 40 }, (_, number) => journal.setFact(`k${number}`, 1)));
  assert.equal((await journal.listFacts()).facts.length, 40);
});

const skip = spawnSync("flock", ["--version"]).status !== 0 && "needs flock";
test("the event loop runs while a call waits for another writer", { skip }, async () => {
  const journal = newJournal();
  await journal.setFact("a", 1);
  const holder = spawn("flock", [join(journal.root, "entries/ledger/.lock"), "-c", "echo; cat"]);
  await once(holder.stdout, "data");
  const write = journal.setFact("a", 2);
  const first = await Promise.race([write, setTimeout(200, "the timer")]);
  holder.stdin.end();
  assert.equal(first, "the timer");
  assert.equal((await write).value, 2);
});

test("the bin passes on input, output and exit status", () => {
  const bin = join(repository, require("entry-journal/package.json").bin.entry);
  const cwd = newJournal().root;
  const entry = (words, input) =>
    spawnSync("node", [bin, ...words], { cwd, input, encoding: "utf8" });
  assert.match(entry(["create", "計画 🚀"], "## Next\n- Rotate the keys").stdout, /^Created /);
  assert.match(entry(["next"]).stdout, /Rotate the keys/);
  assert.equal(entry(["fact", "get", "absent"]).status, 1);
  assert.equal(entry(["next", "--no-such-flag"]).status, 2);
});

test("the AI SDK example finishes its follow-up through the tools", () => {
  const output = execFileSync("node", [join(repository, "examples/ai-sdk-agent.mjs")]);
  assert.deepEqual(output.toString().trim().split("\n"), [
    "The database has moved.",
    "done: Move the database to port 6432",
    "db.port = 6432, set by mover",
  ]);
});

test("a function judges a review", async () => {
  const journal = newJournal();
  const plan = await journal.create("plan", { content: "## Next\n- Add the outbox table\n" });
  await journal.create("report", { content: "Outbox table is in.\n" });
  await assert.rejects(journal.review({ judge: () => "Hello" }), { code: "judge_failed" });
  const judge = async (prompt) => `${plan.follow_ups[0].id} ${prompt.includes("is in") && "done"}`;
  assert.equal((await journal.review({ judge })).verdicts[0].verdict, "done");
  assert.equal((await journal.next()).counts.done, 1);
});

test("a journal as of a time knows nothing later, and the journal itself is unchanged", async () => {
  const journal = newJournal();
  await journal.create("early", { at: "2026-03-01" });
  await journal.create("late", { at: "2026-03-09" });
  const then = journal.asOf(new Date("2026-03-05"));
  assert.equal((await then.list()).entries.length, 1);
  assert.equal((await (await then.snapshot()).search("late")).hits.length, 0);
  assert.equal((await journal.list()).entries.length, 2);
  await assert.rejects(then.setFact("a", 1), { code: "usage" });
});

test("writes that wait for the lock leave Node's own file calls free", async () => {
  const journal = newJournal();
  await journal.setFact("a", 0);
  const hold =
    "import fcntl,sys; f=open(sys.argv[1]); fcntl.flock(f,fcntl.LOCK_EX); print(flush=True); input()";
  const holder = spawn("python3", ["-c", hold, join(journal.root, "entries/ledger/.lock")]);
  await once(holder.stdout, "data");
  const writes = [1, 2, 3, 4, 5, 6].map((value) => journal.setFact("a", value));
  await readdir(journal.root);
  holder.stdin.end("\n");
  // Had they taken all its threads, they would have given up before that call could run.
  assert.equal((await Promise.all(writes)).length, 6);
});

test("plain tools take text or an object", async () => {
  const journal = newJournal();
  const tools = Object.fromEntries((await journal.tools()).map((tool) => [tool.name, tool]));
  await tools.set_fact.call({ key: "n", value: 2n ** 70n });
  const { text } = await tools.facts.call('{"key": "n"}');
  assert.equal(parseJson(text).facts[0].value, 2n ** 70n);
  assert.equal((await tools.facts.call("{")).is_error, true);
  await assert.rejects(journal.tools("other"), { code: "usage" });
});

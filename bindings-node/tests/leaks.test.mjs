import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Journal, stringifyJson } from "entry-journal";

const scratch = mkdtempSync(join(tmpdir(), "entry-"));
process.env.ENTRY_CACHE_DIR = join(scratch, "cache");
after(() => rmSync(scratch, { recursive: true }));

const canary = "canary";
const own = "[[journals]]\nname = 'own'\npath = 'own'\n";
const other = (path) => `${own}[[journals]]\nname = 'other'\npath = '${path}'\n`;

async function leaks(journal) {
  const reads = ["brief", "next", "show", "listFacts", "audit", "export"];
  const answers = reads.map((read) => journal[read]().then(stringifyJson, String));
  return (await Promise.all(answers)).join().includes(canary);
}

for (const [name, settings, link, target] of [
  ["a journal", other("../private/entries")],
  ["a linked journal", other("linked"), "linked", "entries"],
  ["a document", `documents = ['../private/CLAUDE.md']\n${own}`],
  ["a linked ledger", own, "own/ledger", "entries/ledger"],
  ["linked settings", null, "entry.toml", "settings.toml"],
]) {
  test(`${name} outside is not read without consent`, async () => {
    const base = mkdtempSync(join(scratch, "base-"));
    const [project, outside] = [join(base, "project"), join(base, "private")];
    mkdirSync(join(project, "own"), { recursive: true });
    mkdirSync(outside);
    await new Journal(outside).create("door", { content: `- [ ] Change the code ${canary}` });
    await new Journal(outside).setFact("door", canary);
    writeFileSync(join(outside, "CLAUDE.md"), `It is ${canary}. <!-- entry:fact door -->\n`);
    writeFileSync(join(outside, "settings.toml"), `${canary} = 1\n`);
    if (settings) writeFileSync(join(project, "entry.toml"), settings);
    if (link) symlinkSync(join(outside, target), join(project, link));

    delete process.env.ENTRY_TRUST;
    assert.equal(await leaks(new Journal(project)), false);
    process.env.ENTRY_TRUST = "1";
    assert.equal(await leaks(new Journal(project)), true);
  });
}

test("a bundle holds nothing that git ignores", async () => {
  const project = mkdtempSync(join(scratch, "project-"));
  execFileSync("git", ["init", "-q", project]);
  writeFileSync(join(project, ".gitignore"), "private*\n");
  const journal = new Journal(project);
  await journal.create("private", { content: canary });
  assert.ok(stringifyJson(await journal.show()).includes(canary));
  assert.ok(!(await journal.export()).bundle.includes(canary));
});

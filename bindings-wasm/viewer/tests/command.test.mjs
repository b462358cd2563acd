import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { Project, scratch, viewer } from "./project.mjs";

const project = new Project("notes");
project.commit(project.now, { "entries/2026/07/20/note.md": "# Note\n" });
const bundle = readFileSync(project.export());

function write(name, args, options) {
  const page = join(scratch, name);
  return { page, ...viewer(["--no-open", "-o", page, ...args], options) };
}

function bundleIn(page) {
  const [, packed] = /id="bundle"[^>]*>([^<]*)/.exec(readFileSync(page, "utf8"));
  return gunzipSync(Buffer.from(packed, "base64"));
}

test("a bundle may come from a pipe, or gzipped", () => {
  assert.deepEqual(bundleIn(write("piped.html", ["-"], { input: bundle }).page), bundle);
  writeFileSync(join(scratch, "notes.json.gz"), gzipSync(bundle));
  assert.deepEqual(bundleIn(write("packed.html", [join(scratch, "notes.json.gz")]).page), bundle);
});

test("what is no bundle is refused, and no page is written", () => {
  const { status, stderr, page } = write("refused.html", [project.root]);
  assert.equal(status, 1);
  assert.match(stderr, /entry export/);
  assert.match(write("refused.html", ["-"], { input: "{}" }).stderr, /not a whole bundle/);
  assert.equal(write("refused.html", ["--nonsense"]).status, 2);
  assert.equal(existsSync(page), false);
});

test("a file is replaced only when that is asked for", () => {
  writeFileSync(join(scratch, "taken.html"), "mine");
  const { stderr, page } = write("taken.html", []);
  assert.match(stderr, /exists already; --force/);
  assert.equal(readFileSync(page, "utf8"), "mine");
  write("taken.html", ["--force"]);
  assert.match(readFileSync(page, "utf8"), /^<!doctype html>/);
});

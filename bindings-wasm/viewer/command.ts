#!/usr/bin/env node
// `entry-viewer`: writes the viewer as one HTML file, and opens it.

import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import open from "open";
import { Journal, load } from "../js/index.js";

const USAGE = `Writes the journal viewer as one HTML file, and opens it.

Usage: entry-viewer [OPTIONS] [BUNDLE]

  BUNDLE             What \`entry export\` wrote, to put inside the page; - reads it from a pipe
  -o, --output FILE  Where to write the page (default: a new temporary folder)
      --name NAME    What the page calls the journal (default: the bundle's file name)
      --no-open      Only write the page
      --force        Replace FILE if it exists
  -h, --help         Print this help

Example:
  entry export --history | entry-viewer -`;

function own(name: string): Buffer {
  return readFileSync(new URL(name, import.meta.url));
}

function dataElement(id: string, content: Buffer, name = ""): string {
  const attributes = `type="application/gzip" id="${id}" data-name="${encodeURIComponent(name)}"`;
  return `<script ${attributes}>${gzipSync(content).toString("base64")}</script>`;
}

/** Has the core open it first, so that a wrong file is named here and not in the browser. */
async function readBundle(file: string, engine: Buffer): Promise<Buffer> {
  try {
    const read = file === "-" ? await buffer(process.stdin) : readFileSync(file);
    const bundle = file.endsWith(".gz") ? gunzipSync(read) : read;
    await load(new Uint8Array(engine));
    (await Journal.fromBundle(bundle)).close();
    return bundle;
  } catch (cause) {
    const problem = `${file === "-" ? "the pipe" : file}: ${(cause as Error).message}`;
    throw new Error(`${problem}\nMake a bundle with \`entry export journal.json\`.`);
  }
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { type: "string", short: "o" },
      name: { type: "string" },
      "no-open": { type: "boolean" },
      force: { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return console.log(USAGE);
  const [file, extra] = positionals;
  if (extra !== undefined) {
    throw Object.assign(new Error("give one bundle at most"), { code: "ERR_PARSE_ARGS" });
  }

  const engine = own("entry.wasm");
  let data = dataElement("engine", engine);
  if (file !== undefined) {
    const stem = file === "-" ? "Journal" : basename(file).replace(/(\.json)?(\.gz)?$/, "");
    data += dataElement("bundle", await readBundle(file, engine), values.name ?? stem);
  }
  const page = own("viewer.template")
    .toString()
    .replace("<!--data-->", () => data);
  const path = resolve(values.output ?? join(mkdtempSync(join(tmpdir(), "entry-")), "viewer.html"));
  writeFileSync(path, page, { flag: values.force ? "w" : "wx" });
  console.log(`Wrote ${path}`);
  if (!values["no-open"]) await open(pathToFileURL(path).href);
}

main().catch(({ code = "", message, path }: NodeJS.ErrnoException) => {
  const cause = code === "EEXIST" ? `${path} exists already; --force replaces it` : message;
  console.error(`error: ${cause}`);
  process.exitCode = code.startsWith("ERR_PARSE_ARGS") ? 2 : 1;
});

// Builds the page that `entry view` serves, and into dist the command `entry-viewer`, with the page
// that it fills with the engine and a bundle.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = dirname(fileURLToPath(import.meta.url));
const packages = new Set();

async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: here,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: "es2022",
    outdir: "unwritten",
    write: false,
    metafile: true,
    legalComments: "none",
    logLevel: "warning",
    ...options,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) packages.add(join(here, folder));
  }
  return outputFiles.map(({ text }) => text);
}

function licences() {
  const texts = [...packages].sort().flatMap((folder) =>
    readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name))}`,
      ),
  );
  return texts.join("\n\n").replace(/--!?>/g, "");
}

const icon =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><rect x='1' y='8' width='15' height='15' rx='4' fill='teal'/><rect x='8' y='1' width='15' height='15' rx='4' fill='mediumpurple'/></svg>";

async function page(entry, { define = {}, scripts = "", sources }) {
  const [script, style] = await bundle(entry, { define, loader: { ".woff2": "dataurl" } });
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'${scripts}`,
    sources,
    "style-src 'unsafe-inline'",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>entry</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style>
<div id="app"></div>
<noscript>The viewer needs JavaScript.</noscript>
<!--data-->
<script>${script}</script>
<!-- This page holds the following work of others.

${licences()}
-->
</html>
`;
}

// It is committed, so that building the command needs no Node. Writing it anew would rebuild that.
const served = join(here, "../../cli/assets/viewer.html");
const live = (await page("page/live.tsx", { sources: "connect-src 'self'" })).replaceAll(
  "\r\n",
  "\n",
);
if (live !== readFileSync(served, "utf8")) {
  if (process.env.CI) throw new Error("cli/assets/viewer.html is stale: run bindings-wasm/build.");
  writeFileSync(served, live);
}

// The worker is handed the engine's bytes, so it never needs its own address.
const [worker] = await bundle("worker/main.ts", { define: { "import.meta.url": '""' } });
const offline = await page("page/offline.tsx", {
  define: { WORKER_SOURCE: JSON.stringify(worker) },
  scripts: " 'wasm-unsafe-eval'",
  sources: "worker-src blob:",
});
writeFileSync(join(here, "../dist/viewer.template"), offline);

await build({
  absWorkingDir: here,
  entryPoints: ["command.ts"],
  outfile: "../dist/entry-viewer.js",
  bundle: true,
  platform: "node",
  format: "esm",
  packages: "external",
  logLevel: "warning",
});

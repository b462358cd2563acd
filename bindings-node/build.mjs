// Builds the package into bindings-node/dist. npm runs this when it installs from git or packs.
// With --debug, it takes the addon from a debug build of the whole workspace, as the tests do.

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync } from "node:fs";

process.chdir(`${import.meta.dirname}/..`);

const scope = process.argv.includes("--debug")
  ? ["--workspace", "--lib", "--bins", "--tests"]
  : ["--package", "entry-node", "--release"];
const messages = execFileSync(
  "cargo",
  ["build", "--locked", "--message-format=json-render-diagnostics", ...scope],
  { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "inherit"] },
);
const library = messages
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter((message) => message.target?.name === "entry_node")
  .flatMap((message) => message.filenames ?? [])
  .find((file) => /\.(so|dylib|dll)$/.test(file));

const addon = `bindings-node/dist/native/${process.platform}-${process.arch}.node`;
mkdirSync("bindings-node/dist/native", { recursive: true });
// A process may have the old one loaded, so it is replaced and not written over.
rmSync(addon, { force: true });
copyFileSync(library, addon);

// A global install from git has no development dependencies, so npx may have to fetch the compiler,
// and Node's types are missing.
const { typescript } = JSON.parse(readFileSync("package.json", "utf8")).devDependencies;
const tsc = `npx --global=false --yes --package typescript@${typescript} tsc`;
execSync(`${tsc} --project bindings-node --noCheck --types null`, { stdio: "inherit" });

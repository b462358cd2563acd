// Names a module's functions so that sorting them by name puts like ones side by side. Generic Rust
// gives many near copies, and gzip finds a repeat only within the last 32 kB.

import { appendFileSync, readFileSync } from "node:fs";

const CODE_SECTION = 10;
const RUN = 6;
const WINDOW = 16_000;

const path = process.argv[2];
const bytes = readFileSync(path);
let position = 8;

function readNumber() {
  const byte = bytes[position++];
  return byte < 128 ? byte : byte - 128 + 128 * readNumber();
}

function readSized() {
  const size = readNumber();
  position += size;
  return bytes.subarray(position - size, position);
}

while (bytes[position++] !== CODE_SECTION) readSized();
readNumber();
const functions = Array.from({ length: readNumber() }, (_, index) => {
  const body = readSized();
  const starts = { length: Math.max(0, body.length - RUN + 1) };
  const runs = new Set(Array.from(starts, (_, start) => body.readUIntLE(start, RUN)));
  return { index, size: body.length, runs, shared: 0 };
});

const runs = new Map();
for (const each of functions) {
  for (const run of each.runs) {
    if (!runs.has(run)) runs.set(run, { holders: [], inWindow: 0 });
    runs.get(run).holders.push(each);
  }
}

/** Keeps count of what every function shares with the window, in which rare runs weigh most. */
function move(moved, step) {
  for (const key of moved.runs) {
    const run = runs.get(key);
    const before = run.inWindow;
    run.inWindow += step;
    if (before > 0 && run.inWindow > 0) continue;
    for (const holder of run.holders) holder.shared += step / Math.sqrt(run.holders.length);
  }
}

const likeness = ({ shared, runs }) => shared / (runs.size + 8);
const waiting = [...functions];
const window = [];
while (waiting.length > 0) {
  const next = waiting.reduce((best, each) => (likeness(each) > likeness(best) ? each : best));
  waiting.splice(waiting.indexOf(next), 1);
  next.name = `f${String(functions.length - waiting.length).padStart(6, "0")}`;
  window.push(next);
  move(next, 1);
  while (window.length > 1 && window.reduce((sum, { size }) => sum + size, 0) > WINDOW) {
    move(window.shift(), -1);
  }
}

const number = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...number(value >> 7)]);
const sized = (content) => [...number(content.length), ...content];
const imports = WebAssembly.Module.imports(new WebAssembly.Module(bytes));
const first = imports.filter(({ kind }) => kind === "function").length;
const names = functions.flatMap((each) => [
  ...number(first + each.index),
  ...sized(Buffer.from(each.name)),
]);
const section = [
  ...sized(Buffer.from("name")),
  1,
  ...sized([...number(functions.length), ...names]),
];
appendFileSync(path, Buffer.from([0, ...sized(section)]));

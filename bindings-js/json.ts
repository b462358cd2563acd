// JSON that keeps large integers exact. `JSON.parse` and `JSON.stringify` do the work, with each
// such integer passing through them as a marked string.

import type { Json } from "./values.js";

const MARK = `bigint${Math.random().toString(36).slice(2)}:`;
const MARKED = new RegExp(`"${MARK}(-?\\d+)"`, "g");

/** `JSON.parse`, but an integer beyond `Number.MAX_SAFE_INTEGER` becomes a `bigint`. */
export function parseJson(text: string): Json {
  if (!/(^|[:,[\s])-?\d{16}/.test(text)) return JSON.parse(text);
  let inString = false;
  const marked = text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    const isLarge = !inString && /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
    return isLarge ? `"${MARK}${token}"` : token;
  });
  return JSON.parse(marked, (_, value: unknown) =>
    typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value,
  );
}

/** `JSON.stringify`, but it writes a `bigint`, and refuses what would silently become `null` or `{}`. */
export function stringifyJson(value: unknown, indent?: number): string {
  function exact(this: { [key: string]: unknown }, key: string, part: unknown): unknown {
    const given = this[key];
    const number = given instanceof Date ? given.getTime() : part;
    const isLost = typeof number === "number" && !Number.isFinite(number);
    if (isLost || part instanceof Map || part instanceof Set) {
      throw new TypeError(`\`${key}\` is ${String(given)}, which JSON cannot hold`);
    }
    return typeof part === "bigint" ? MARK + part : part;
  }
  return JSON.stringify(value, exact, indent).replace(MARKED, "$1");
}

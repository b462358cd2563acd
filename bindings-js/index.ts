// What the Node and WASM packages both export.

export type * from "./answers.js";
export { EntryError } from "./error.js";
export { parseJson, stringifyJson } from "./json.js";
export type * from "./operations.js";
export type * from "./values.js";

import type { Code } from "./answers.js";

/** What every operation rejects with. */
export class EntryError extends Error {
  override readonly name = "EntryError";

  constructor(
    /** What went wrong, as a name that programs can rely on. */
    readonly code: Code,
    message: string,
    /** What to do about it. */
    readonly hint: string | null = null,
  ) {
    super(message);
  }
}

/** Throws the core's error, which arrives as JSON, as an `EntryError`, and any other as it is. */
export function rethrow(thrown: unknown): never {
  const text = typeof thrown === "string" ? thrown : (thrown as Error).message;
  if (!text?.startsWith('{"code":')) throw thrown;
  const { code, message, hint } = JSON.parse(text) as EntryError;
  throw new EntryError(code, message, hint);
}

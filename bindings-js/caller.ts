import type { Review } from "./answers.js";
import { EntryError, rethrow } from "./error.js";
import { stringifyJson } from "./json.js";
import type { When } from "./values.js";

export interface Operation {
  name: string;
  writes: boolean;
  /** The request's fields that are given without a name, in order. */
  required: string[];
  optional: string[];
}

interface Judged {
  judge?: unknown;
}

/** Turns a method's arguments into a request, and the core's failure into an error. */
export abstract class Caller {
  private present: When | undefined;

  /** Runs an operation in the core, with a request in JSON, and gives its answer. */
  protected abstract send(operation: Operation, request: string): unknown;

  /** The same journal with its present at a time, for a backtest. It can only be asked. */
  asOf(time: When): this {
    const seen: this = Object.create(this);
    seen.present = time;
    return seen;
  }

  protected atSameTime<Other extends Caller>(other: Other): Other {
    return this.present === undefined ? other : other.asOf(this.present);
  }

  protected async call(operation: Operation, given: unknown[]): Promise<unknown> {
    const options = given.at(-1);
    if (isOptions(options) && (options as Judged).judge != null) {
      return this.judged(operation, options as Judged);
    }
    const request = requestOf(operation, given, this.present);
    try {
      return await this.send(operation, request);
    } catch (thrown) {
      rethrow(thrown);
    }
  }

  private async judged(operation: Operation, { judge, ...options }: Judged): Promise<unknown> {
    if (typeof judge !== "function") {
      throw new EntryError("usage", `${operation.name}: judge must be a function`);
    }
    const { question } = (await this.call(operation, [{ ...options, prompt: true }])) as Review;
    if (question === null) return this.call(operation, [options]);
    const reply: unknown = await judge(question.prompt);
    const verdicts = { reply, asked: question.asked, name: judge.name || "function" };
    if (operation.name === "audit") return this.call(operation, [{ ...options, ...verdicts }]);
    const recording = { name: "record_verdicts", writes: true, required: [], optional: [] };
    return this.call(recording, [verdicts]);
  }
}

function requestOf({ name, required, optional }: Operation, given: unknown[], asOf?: When): string {
  const rest = given.slice(required.length);
  while (rest.length > 0 && rest.at(-1) == null) rest.pop();
  const options = isOptions(rest.at(-1)) ? (rest.pop() as object) : {};
  if (rest.length > optional.length) {
    throw new EntryError("usage", `${name}: too many arguments`, "Pass options in an object.");
  }
  const named: [string, unknown][] = [
    ...Object.entries(options),
    ...optional.map((field, place): [string, unknown] => [field, rest[place]]),
    ["asOf", asOf],
  ];
  const fields = [
    ...named.filter(([, value]) => value != null).map(([key, value]) => [snakeCase(key), value]),
    ...required.map((field, place) => [field, given[place]]),
  ];
  try {
    return stringifyJson(Object.fromEntries(fields));
  } catch (cause) {
    throw new EntryError("usage", `${name}: ${(cause as Error).message}`);
  }
}

function isOptions(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Object]";
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

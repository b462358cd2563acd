// Times, counts and values as a person reads them.

import { stringifyJson } from "../../../bindings-js/json.js";
import type { Json } from "../../js/index.js";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const NUMBER = new Intl.NumberFormat("en");

/** `2026-07-13` as `13 Jul 2026`. Any other partition keeps its name. */
export function dayText(partition: string): string {
  const day = /^\d{4}-\d\d-\d\d$/.test(partition) ? Date.parse(partition) : Number.NaN;
  return Number.isNaN(day) ? partition : DAY.format(day);
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** Takes a time back from the form in which the page shows it. The core reads all other forms. */
export function timeOf(typed: string): string {
  const shown = /^\s*(\d\d?) ([a-z]{3})[a-z]* (\d{4}),?( \d\d:\d\d)?\s*$/i;
  const [, day = "", name = "", year, clock = ""] = shown.exec(typed) ?? [];
  const month = String(MONTHS.indexOf(name.toLowerCase()) + 1).padStart(2, "0");
  return month === "00" ? typed.trim() : `${year}-${month}-${day.padStart(2, "0")}${clock}`;
}

/** Shows instants in the journal's zone. */
export class Zone {
  readonly #parts: Intl.DateTimeFormat;

  constructor(readonly name: string) {
    const digits = "2-digit";
    this.#parts = new Intl.DateTimeFormat("en-GB", {
      timeZone: name,
      year: "numeric",
      month: digits,
      day: digits,
      hour: digits,
      minute: digits,
      hourCycle: "h23",
    });
  }

  #read(instant: string): { [part: string]: string } {
    const parts = this.#parts.formatToParts(Date.parse(instant));
    return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  }

  day(instant: string): string {
    const { year = "", month, day } = this.#read(instant);
    return `${year.padStart(4, "0")}-${month}-${day}`;
  }

  clock(instant: string): string {
    const { hour, minute } = this.#read(instant);
    return `${hour}:${minute}`;
  }

  moment(instant: string): string {
    return `${dayText(this.day(instant))}, ${this.clock(instant)}`;
  }

  /** One end of a range: a day alone if it starts one. */
  boundary(instant: string): string {
    return this.clock(instant) === "00:00" ? dayText(this.day(instant)) : this.moment(instant);
  }

  range(from: string, to: string | null): string {
    return to ? `${this.boundary(from)} → ${this.boundary(to)}` : `from ${this.boundary(from)}`;
  }
}

export function count(amount: number, one: string, many = `${one}s`): string {
  return `${NUMBER.format(amount)} ${amount === 1 ? one : many}`;
}

export function valueText(value: Json): string {
  return typeof value === "string" ? value : stringifyJson(value);
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** A quotation from Markdown without its stars, and from a line's start without its bullet. */
export function withoutMarks(text: string, isStart = true): string {
  return (isStart ? text.replace(/^\s*([-*+>]|#+|\d+[.)])\s+/, "") : text).replaceAll("**", "");
}

/** A short name for a line of a file, a record of the ledger, or a commit. */
export function sourceText({ path, line }: { path: string; line: number }): string {
  if (path.startsWith("commit:")) return `commit ${path.slice(7, 14)}`;
  if (path.endsWith(".jsonl")) return "the ledger";
  return path.split("/").at(-1) + (line ? `:${line}` : "");
}

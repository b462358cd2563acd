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

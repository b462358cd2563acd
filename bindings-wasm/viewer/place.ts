// Where the reader is: all of the page's state, as it stands in the URL's fragment.

export const VIEWS = ["entries", "follow-ups", "facts", "review", "audit"] as const;
export type View = (typeof VIEWS)[number];

const FIELDS = [
  "journal",
  "at",
  "known",
  "q",
  "in",
  "entry",
  "line",
  "since",
  "item",
  "from",
  "key",
  "rows",
] as const;
type Field = (typeof FIELDS)[number];

/** Times are kept as they were typed, and the core reads them. An unset field is empty. */
export type Place = { view: View } & Record<Field, string>;

export function parsePlace(fragment: string): Place {
  const given = new URLSearchParams(fragment.replace(/^#/, ""));
  const fields = Object.fromEntries(FIELDS.map((field) => [field, given.get(field) ?? ""]));
  const view = VIEWS.find((name) => name === given.get("view")) ?? "entries";
  return { view, ...(fields as Record<Field, string>) };
}

export function fragmentOf(place: Place): string {
  const set = FIELDS.filter((field) => place[field]).map((field) => [field, place[field]]);
  const query = new URLSearchParams([["view", place.view], ...set]).toString();
  return `#${query.replace(/%2F|%3A/g, decodeURIComponent)}`;
}

/** The top of a view, at the same moment. */
export function topOf(view: View, { journal, at, known }: Place): Place {
  return { ...parsePlace(""), view, journal, at, known };
}

export const PAGE_ROWS = 50;

export function rowsOf(place: Place): number {
  return Math.max(PAGE_ROWS, Number.parseInt(place.rows, 10) || 0);
}

/** Tells apart the follow-ups that share an id, because one repeats the other. */
export function spotOf({ path, line }: { path: string; line: number | string }): string {
  return `${path}:${line}`;
}

/** Evidence can also be a record of the ledger or a commit, which are quoted and not opened. */
export function isEntry({ path }: { path: string }): boolean {
  return !path.startsWith("commit:") && !path.endsWith(".jsonl");
}

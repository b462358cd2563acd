// Asks the core all that one place shows.

import {
  type Agenda,
  type Audit,
  EntryError,
  type Explanation,
  type Extent,
  type FactChange,
  type Facts,
  type FollowUp,
  type Found,
  type Listing,
  type Overview,
  type Review,
  type Shown,
} from "../../bindings-js/index.js";
import type { Operations } from "../../bindings-js/operations.js";
import { isEntry, type Place, rowsOf, spotOf } from "./place.js";

/** The journal as it is now, from which the controls take their range. */
export type Whole = Overview & { extent: Extent };

export interface Failure {
  code: string;
  message: string;
  hint: string | null;
}

export type Outcome<T> = { answer: T; failure?: never } | { answer?: never; failure: Failure };

export interface Scene {
  place: Place;
  /** The instants that the two clocks were read as. */
  moment: Outcome<{ at: string; known_at: string }>;
  calendar?: Outcome<Overview>;
  list?: Outcome<Listing>;
  found?: Outcome<Found>;
  entry?: Outcome<Shown>;
  agenda?: Outcome<Agenda>;
  /** Set if nothing was live, so that the agenda reaches back to this partition. */
  reachedBack?: string;
  review?: Outcome<Review>;
  item?: FollowUp | undefined;
  /** The line of `entry` to highlight. */
  line?: number | undefined;
  audit?: Outcome<Audit>;
  /** The keys that fit the filter, with a value at this moment or not. */
  keys?: string[];
  facts?: Outcome<Facts>;
  fact?: Story;
}

export interface Story {
  key: string;
  value: Outcome<Facts>;
  known: Outcome<Facts>;
  ever: Outcome<Facts>;
  retraction: FactChange | undefined;
}

const MOST_VERSIONS = 200;
const REMEMBERED = 32;

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof EntryError) {
    return { code: thrown.code, message: thrown.message, hint: thrown.hint };
  }
  return { code: "io", message: (thrown as Error).message ?? String(thrown), hint: null };
}

export function outcomeOf<T>(asking: Promise<T>): Promise<Outcome<T>> {
  return asking.then(
    (answer) => ({ answer }),
    (thrown: unknown) => ({ failure: failureOf(thrown) }),
  );
}

type Read = "overview" | "list" | "search" | "show" | "next" | "why" | "review" | "audit";
type FactRead = "getFact" | "listFacts" | "factHistory" | "diffFacts";

/** One state of a journal. It remembers its answers, so a change to the files needs a new stage. */
export class Stage {
  readonly #answers = new Map<string, Outcome<unknown>>();

  private constructor(
    private readonly journal: Operations,
    readonly whole: Whole,
  ) {}

  static async of(journal: Operations): Promise<Stage> {
    return new Stage(journal, (await journal.overview({ extent: true })) as Whole);
  }

  async scene(place: Place): Promise<Scene> {
    // Facts have a past even where entries have none, so any key will tell the instants.
    const moment = await this.#ask("getFact", "key", clocksOf(place));
    const views = {
      entries: this.#entries,
      "follow-ups": this.#followUps,
      facts: this.#facts,
      review: this.#review,
      audit: this.#audit,
    };
    return { place, moment, ...(await views[place.view].call(this, place)) };
  }

  async #entries(place: Place): Promise<Partial<Scene>> {
    const clocks = clocksOf(place);
    const scene: Partial<Scene> = { calendar: await this.#ask("overview", clocks) };
    const page = {
      ...clocks,
      limit: rowsOf(place),
      since: place.in || null,
      until: place.in || null,
    };
    if (place.q.trim()) scene.found = await this.#ask("search", asTyped(place.q), page);
    else {
      const since = page.since ?? startOfPage(scene.calendar?.answer, page.limit);
      scene.list = await this.#ask("list", { ...page, since });
    }
    const first = scene.found?.answer?.hits[0] ?? scene.list?.answer?.entries[0];
    const path = place.entry || first?.path;
    if (path) scene.entry = await this.#ask("show", { ...clocks, path });
    const line = place.entry ? Number(place.line) : first?.line;
    return { ...scene, line: scene.found || line !== 1 ? line : 0 };
  }

  async #followUps(place: Place): Promise<Partial<Scene>> {
    const options = { ...clocksOf(place), all: true };
    let agenda = await this.#ask("next", { ...options, since: place.since || null });
    const since = agenda.answer?.items.length === 0 && agenda.answer.expired_since;
    if (since) agenda = await this.#ask("next", { ...options, since });
    const chosen = await this.#chosen(place, agenda.answer?.items);
    return { agenda, ...(since && { reachedBack: since }), ...chosen };
  }

  async #review(place: Place): Promise<Partial<Scene>> {
    const review = await this.#ask("review", { ...clocksOf(place), limit: rowsOf(place) });
    return { review, ...(await this.#chosen(place, review.answer?.items)) };
  }

  async #chosen(place: Place, items: FollowUp[] = []): Promise<Partial<Scene>> {
    const named = items.filter(({ id }) => id === place.item);
    const item = named.find((one) => spotOf(one) === place.from) ?? named[0];
    if (!item) return {};
    // At another moment, the line that was chosen may not bear on it yet.
    const spots = [...item.evidence, item, ...item.excerpts].filter(isEntry);
    const wanted = spotOf({ path: place.entry, line: place.line });
    const { path, line } = spots.find((spot) => spotOf(spot) === wanted) ?? spots[0] ?? item;
    return { item, line, entry: await this.#ask("show", { ...clocksOf(place), path }) };
  }

  async #audit(place: Place): Promise<Partial<Scene>> {
    return { audit: await this.#ask("audit", { ...clocksOf(place), review: true }) };
  }

  async #facts(place: Place): Promise<Partial<Scene>> {
    const [clocks, limit, part] = [clocksOf(place), rowsOf(place), place.q.trim().toLowerCase()];
    const keys = this.whole.extent.keys.filter((key) => key.toLowerCase().includes(part));
    const facts = part
      ? await outcomeOf(this.#valuesOf(keys, place))
      : await this.#ask("listFacts", { ...clocks, limit });
    // The key that is shown unasked must not depend on the clocks.
    const first = part ? undefined : (await this.#ask("listFacts", { limit: 1 })).answer?.facts[0];
    const key = place.key || first?.key || keys[0];
    return { keys, facts, ...(key && { fact: await this.#story(key, place) }) };
  }

  async #valuesOf(keys: string[], place: Place): Promise<Facts> {
    const page = keys.slice(0, rowsOf(place));
    const answers = await Promise.all(
      page.map((key) => this.journal.getFact(key, clocksOf(place))),
    );
    const { at, known_at } = answers[0] ?? this.whole;
    return { at, known_at, facts: answers.flatMap(({ facts }) => facts), omitted: 0 };
  }

  async #story(key: string, place: Place): Promise<Story> {
    const [clocks, limit] = [clocksOf(place), MOST_VERSIONS];
    const value = await this.#ask("getFact", key, clocks);
    const known = await this.#ask("factHistory", key, { limit, knownAt: clocks.knownAt });
    const ever = await this.#ask("factHistory", key, { limit });

    const { at = "", facts } = value.answer ?? {};
    const covers = (range: { valid_from: string; valid_to: string | null }): boolean =>
      range.valid_from <= at && (range.valid_to === null || at < range.valid_to);
    const ended = facts?.length === 0 ? known.answer?.facts.findLast(covers) : undefined;
    const range = { prefix: key, since: ended?.known_from, until: ended?.known_to };
    const diff = range.until ? await this.#ask("diffFacts", range) : undefined;
    const retraction = diff?.answer?.changes.find((change) => change.key === key && covers(change));
    return { key, value, known, ever, retraction };
  }

  /** Apart from the scene, because it judges the window again and can wait until a clock rests. */
  explain(place: Place): Promise<Outcome<Explanation>> {
    return this.#ask("why", place.item, clocksOf(place));
  }

  async #ask<Name extends Read | FactRead>(
    name: Name,
    ...given: unknown[]
  ): Promise<Outcome<Awaited<ReturnType<Operations[Name]>>>> {
    const question = JSON.stringify([name, given]);
    const outcome =
      this.#answers.get(question) ??
      (await outcomeOf(Reflect.apply(this.journal[name], this.journal, given)));
    this.#answers.delete(question);
    this.#answers.set(question, outcome);
    if (this.#answers.size > REMEMBERED) this.#answers.delete([...this.#answers.keys()][0] ?? "");
    return outcome as Outcome<Awaited<ReturnType<Operations[Name]>>>;
  }
}

function clocksOf({ at, known }: Place): { at: string | null; knownAt: string | null } {
  return { at: at || null, knownAt: known || null };
}

/** The last word may be half typed. */
function asTyped(query: string): string {
  return /[\p{L}\p{N}\p{M}]$/u.test(query) ? `${query}*` : query;
}

/** The counter from which a page can be filled. Without it, `list` opens every counter. */
function startOfPage(overview: Overview | undefined, rows: number): string | null {
  if (!overview || overview.partitions.some(({ is_day }) => is_day)) return null;
  let found = 0;
  const fills = ({ entries }: { entries: number }): boolean => {
    found += entries;
    return found > rows;
  };
  return overview.partitions.findLast(fills)?.partition ?? null;
}

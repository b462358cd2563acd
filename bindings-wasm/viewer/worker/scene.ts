// Asks the core all that one place shows.

import {
  type Agenda,
  EntryError,
  type Explanation,
  type Facts,
  type FollowUp,
  type Found,
  type Journal,
  type Listing,
  type Overview,
  type Shown,
} from "../../js/index.js";
import { type Place, rowsOf } from "../place.js";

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
  item?: FollowUp | undefined;
  facts?: Outcome<Facts>;
  fact?: { key: string; value: Outcome<Facts>; known: Outcome<Facts>; ever: Outcome<Facts> };
}

const MOST_VERSIONS = 200;
const REMEMBERED = 24;

export function failureOf(thrown: unknown): Failure {
  if (thrown instanceof EntryError) {
    return { code: thrown.code, message: thrown.message, hint: thrown.hint };
  }
  return { code: "io", message: (thrown as Error).message ?? String(thrown), hint: null };
}

type Read = "overview" | "list" | "search" | "show" | "next" | "why";
type FactRead = "getFact" | "listFacts" | "factHistory";

export class Stage {
  // The journal and its clock stand still, so an answer holds for good.
  readonly #answers = new Map<string, Outcome<unknown>>();

  constructor(readonly journal: Journal) {}

  async scene(place: Place): Promise<Scene> {
    const clocks = clocksOf(place);
    // Facts have a past even where entries have none, so any key will tell the instants.
    const moment = await this.#ask("getFact", "key", clocks);
    const scene: Scene = { place, moment };
    const page = { ...clocks, limit: rowsOf(place) };

    if (place.view === "entries") {
      scene.calendar = await this.#ask("overview", clocks);
      const range = { since: place.in || null, until: place.in || null };
      if (place.q.trim()) scene.found = await this.#ask("search", place.q, { ...page, ...range });
      else {
        const since = range.since ?? startOfPage(scene.calendar.answer, page.limit);
        scene.list = await this.#ask("list", { ...page, ...range, since });
      }
      const first = scene.found?.answer?.hits[0] ?? scene.list?.answer?.entries[0];
      const path = place.entry || first?.path;
      if (path) scene.entry = await this.#ask("show", { ...clocks, path });
    } else if (place.view === "follow-ups") {
      const options = { ...clocks, all: true };
      scene.agenda = await this.#ask("next", { ...options, since: place.since || null });
      const since = scene.agenda.answer?.expired_since;
      if (since && scene.agenda.answer?.items.length === 0) {
        scene.agenda = await this.#ask("next", { ...options, since });
        scene.reachedBack = since;
      }
      const item = scene.agenda.answer?.items.find(({ id }) => id === place.item);
      scene.item = item;
      const path = place.entry || (item?.evidence[0] ?? item)?.path;
      if (path) scene.entry = await this.#ask("show", { ...clocks, path });
    } else {
      scene.facts = await this.#ask("listFacts", { ...page, prefix: place.q });
      const key = place.key || scene.facts.answer?.facts[0]?.key;
      const limit = MOST_VERSIONS;
      if (key) {
        scene.fact = {
          key,
          value: await this.#ask("getFact", key, clocks),
          known: await this.#ask("factHistory", key, { limit, knownAt: clocks.knownAt }),
          ever: await this.#ask("factHistory", key, { limit }),
        };
      }
    }
    return scene;
  }

  /** Apart from the scene, because it judges the window again and can wait until a clock rests. */
  explain(place: Place): Promise<Outcome<Explanation>> {
    return this.#ask("why", place.item, clocksOf(place));
  }

  async #ask<Name extends Read | FactRead>(
    name: Name,
    ...given: unknown[]
  ): Promise<Outcome<Awaited<ReturnType<Journal[Name]>>>> {
    const question = JSON.stringify([name, given]);
    const outcome =
      this.#answers.get(question) ??
      (await Reflect.apply(this.journal[name], this.journal, given).then(
        (answer: unknown) => ({ answer }),
        (thrown: unknown) => ({ failure: failureOf(thrown) }),
      ));
    this.#answers.delete(question);
    this.#answers.set(question, outcome);
    if (this.#answers.size > REMEMBERED) this.#answers.delete([...this.#answers.keys()][0] ?? "");
    return outcome;
  }
}

function clocksOf({ at, known }: Place): { at: string | null; knownAt: string | null } {
  return { at: at || null, knownAt: known || null };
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

// A fact on both clocks: each version is a rectangle of valid time by known time.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Fact } from "../../../js/index.js";
import type { Place } from "../../place.js";
import { useViewer } from "../context.js";
import { dayText, valueText } from "../wording.js";
import { useLink } from "./parts.js";

const SHADES = 6;
const MOST_LABELS = 6;
/** The room before the first change, in steps. */
const LEAD = 0.25;

/** Gives each change an equal step, so that a version that lasted a minute can still be seen. */
class Axis {
  readonly #edges: string[];
  readonly #now: string;

  constructor(edges: (string | null)[], now: string) {
    // Instants all have one form, so they sort as text, to the microsecond.
    this.#edges = [...new Set(edges.filter((edge) => edge !== null))].sort();
    this.#now = now;
  }

  /** From 0 to 100. An open end is the far side. */
  place(instant: string | null): number {
    if (instant === null) return 100;
    const edges = this.#edges;
    const index = edges.findLastIndex((edge) => edge <= instant);
    const from = Date.parse(edges[index] ?? "");
    const [to, room] = edges[index + 1] ? [edges[index + 1], 1] : [this.#now, 0.8];
    const part = (Date.parse(instant) - from) / Math.max(1, Date.parse(to ?? "") - from);
    const steps = index < 0 ? LEAD / 2 : LEAD + index + room * Math.min(1, part);
    return (100 * steps) / (LEAD + edges.length);
  }

  labels(): string[] {
    const every = Math.ceil(this.#edges.length / MOST_LABELS);
    return this.#edges.filter((_, index) => index % every === 0);
  }
}

/** One colour for each value. */
export function shadesOf(versions: Fact[]): (version: Fact) => string {
  const values = [...new Set(versions.map(({ value }) => valueText(value)))];
  return ({ value }) => `shade-${Math.max(0, values.indexOf(valueText(value))) % SHADES}`;
}

export function momentOf({ key, valid_from, known_from }: Fact): Partial<Place> {
  return { key, at: valid_from, known: known_from };
}

interface Props {
  versions: Fact[];
  moment: { at: string; known_at: string };
  isCurrent: (version: Fact) => boolean;
}

export function Plane({ versions, moment, isCurrent }: Props): JSX.Element {
  const { zone, whole } = useViewer();
  const link = useLink();
  const [pointed, point] = useState<number>();
  const valid = new Axis(
    versions.flatMap((it) => [it.valid_from, it.valid_to]),
    whole.at,
  );
  const known = new Axis(
    versions.flatMap((it) => [it.known_from, it.known_to]),
    whole.at,
  );
  const shadeOf = shadesOf(versions);
  const cross = { "--x": `${valid.place(moment.at)}%`, "--y": `${known.place(moment.known_at)}%` };
  const sides = (version: Fact): [number, number, number, number] => [
    valid.place(version.valid_from),
    valid.place(version.valid_to),
    known.place(version.known_from),
    known.place(version.known_to),
  ];
  const yearOf = (edge?: string): string => (edge ? zone.day(edge).slice(0, 4) : "");
  const labels = (axis: Axis, side: "left" | "bottom"): JSX.Element[] =>
    axis.labels().map((edge, index, edges) => (
      <span key={edge} style={{ [side]: `${axis.place(edge)}%` }}>
        {dayText(zone.day(edge)).replace(/ \d+$/, "")}
        <small>
          {yearOf(edge) === yearOf(edges[index - 1]) && zone.clock(edge) !== "00:00"
            ? zone.clock(edge)
            : yearOf(edge)}
        </small>
      </span>
    ));
  const shown = versions[pointed ?? -1];
  return (
    <figure class="plane">
      <b class="known-title">↑ As known on</b>
      <div class="known-axis">{labels(known, "bottom")}</div>
      <div class="field" style={cross}>
        {versions.map((version, index) => {
          const [left, right, bottom, top] = sides(version);
          const [value, range] = [
            valueText(version.value),
            zone.range(version.valid_from, version.valid_to),
          ];
          return (
            <a
              key={version.known_from + version.valid_from}
              class={`version ${shadeOf(version)} ${version.known_from > moment.known_at ? "unknown" : ""}`}
              style={{ inset: `${100 - top}% ${100 - right}% ${bottom}% ${left}%` }}
              href={link(momentOf(version))}
              aria-label={`${value}, valid ${range}, believed from ${zone.moment(version.known_from)}`}
              aria-current={isCurrent(version)}
              onPointerEnter={() => point(index)}
              onPointerLeave={() => point(undefined)}
              onFocus={() => point(index)}
              onBlur={() => point(undefined)}
            >
              <span>{value}</span>
            </a>
          );
        })}
        <i class="hand at" />
        <i class="hand known" />
        <i class="pin" />
        {shown && <Provenance version={shown} sides={sides(shown)} />}
      </div>
      <div class="valid-axis">{labels(valid, "left")}</div>
      <figcaption>
        Each change gets an equal step. A dashed version was not yet known. Click one to go to it.
        <b class="valid-title">As of →</b>
      </figcaption>
    </figure>
  );
}

function Provenance({ version, sides }: { version: Fact; sides: number[] }): JSX.Element {
  const { zone } = useViewer();
  const [left = 0, right = 0, bottom = 0, top = 0] = sides;
  const middle = (left + right) / 2;
  const vertical = top > 55 ? { top: `${Math.min(55, 100 - bottom)}%` } : { bottom: `${top}%` };
  const rows = {
    Value: valueText(version.value),
    Valid: zone.range(version.valid_from, version.valid_to),
    Believed: zone.range(version.known_from, version.known_to),
    Recorded: zone.moment(version.recorded_at),
    Agent: version.agent,
    Source: version.source,
    "Source hash": version.source_hash,
    Record: version.id,
  };
  return (
    <dl class="provenance" style={{ left: `${middle}%`, translate: `-${middle}%`, ...vertical }}>
      {Object.entries(rows)
        .filter(([, text]) => text)
        .map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
    </dl>
  );
}

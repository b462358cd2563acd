// The two time controls. A slider stops only where something changes, however long the pauses.

import { ChevronLeft, ChevronRight, RotateCcw } from "lucide-preact";
import type { JSX, TargetedKeyboardEvent } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Place } from "../../place.js";
import { useViewer } from "../context.js";
import { dayText, timeOf } from "../wording.js";

const MOST_TICKS = 45;

interface Props {
  place: Place;
  field: "at" | "known";
  label: string;
  note: string;
  /** Times that the core reads, oldest first. One step past the last is now. */
  stops: string[];
  /** Where the clock stands among the stops; between two if it is not whole. */
  position: number;
  reading: string;
  first: string;
}

function Clock(props: Props): JSX.Element {
  const { place, field, label, note, stops, position, reading, first } = props;
  const { scene, go } = useViewer();
  const [draft, setDraft] = useState<string>();
  // Left unset, "as of" follows the other clock.
  const end = field === "at" && place.known ? "now" : "";
  const exact = place[field] === end ? stops.length : stops.indexOf(place[field]);
  const here = exact < 0 ? position : exact;
  // One drag is one step of the browser's history.
  const isDragged = useRef(false);
  const move = (stop: number): void =>
    go({ ...place, [field]: stops[stop] ?? end }, isDragged.current ? "replace" : "push");
  const commit = (input: HTMLInputElement): void => {
    const time = timeOf(input.value);
    if (draft !== undefined && time !== place[field]) go({ ...place, [field]: time });
    setDraft(undefined);
  };
  const onKey = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (key === "Escape") currentTarget.value = place[field];
    if (key === "Escape" || key === "Enter") currentTarget.blur();
  };
  const thumb = Math.max(0, Math.floor(here));
  const track = {
    "--filled": stops.length ? thumb / stops.length : 1,
    "--steps": stops.length || 1,
    "--tick": stops.length <= MOST_TICKS ? "9px" : "0px",
  };
  return (
    <fieldset class={`clock ${field} ${place[field] ? "set" : ""}`} aria-label={label}>
      <label for={field}>{label}</label>
      <input
        id={field}
        type="text"
        class="reading"
        value={draft ?? reading}
        placeholder="2026-07-13 09:30, yesterday, 3d"
        autocomplete="off"
        aria-invalid={Boolean(place[field] && scene.moment.failure)}
        onFocus={() => setDraft(place[field])}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={(event) => commit(event.currentTarget)}
        onKeyDown={onKey}
      />
      <span class="note" title={note}>
        {note}
      </span>
      <button
        type="button"
        class="step"
        title="Earlier"
        disabled={here <= 0}
        onClick={() => move(Math.ceil(here) - 1)}
      >
        <ChevronLeft size={16} />
      </button>
      <button
        type="button"
        class="step"
        title="Later"
        disabled={here >= stops.length}
        onClick={() => move(Math.floor(here) + 1)}
      >
        <ChevronRight size={16} />
      </button>
      <div class="track" style={track}>
        <span>{first}</span>
        <input
          type="range"
          aria-label={`${label}, slider`}
          aria-valuetext={reading}
          max={stops.length || 1}
          value={stops.length ? thumb : 1}
          disabled={stops.length === 0}
          onInput={(event) => {
            move(event.currentTarget.valueAsNumber);
            isDragged.current = true;
          }}
          onChange={() => {
            isDragged.current = false;
          }}
        />
        <span>now</span>
      </div>
    </fieldset>
  );
}

function between(stops: string[], isEarlier: (stop: string) => boolean): number {
  return stops.findLastIndex(isEarlier) + 0.5;
}

export function Clocks({ place }: { place: Place }): JSX.Element {
  const { whole, zone, isFolder, scene, go } = useViewer();
  const { moments, fact_days, has_history } = whole.extent;
  const isFacts = scene.place.view === "facts";
  const [stops, isByDay] = useMemo(() => {
    const names = whole.partitions.map(({ partition }) => partition);
    const days = names.filter((_, index) => whole.partitions[index]?.is_day);
    if (days.length === 0 && names.length > 0 && !isFacts) return [names, false];
    return [[...new Set([...days, ...fact_days])].sort(), true];
  }, [whole, isFacts]);

  const { at, known } = scene.place;
  const moment = scene.moment.answer;
  const today = zone.day(moment?.at ?? whole.at);
  const newest = (scene.calendar?.answer ?? whole).partitions.at(-1)?.partition ?? "";
  const read = (typed: string, instant: string | undefined): string => {
    if (!instant || typed === "now") return typed || "now";
    const isPartition = stops.includes(typed) || typed === zone.day(instant);
    if (isPartition) return dayText(typed);
    return zone.moment(instant);
  };
  const commit = (scene.calendar ?? scene.agenda)?.answer?.commits[0]?.commit.slice(0, 7);
  const knownNote = has_history
    ? (commit && `commit ${commit}`) || "when did we know?"
    : `facts only: ${isFolder ? "a folder has " : ""}no git history`;
  return (
    <section class="clocks" aria-label="Time">
      <Clock
        place={place}
        field="at"
        label="As of"
        note={known && !at ? "follows “as known on”" : `when was it so? · ${zone.name}`}
        stops={stops}
        position={
          at === "now"
            ? stops.length
            : isByDay
              ? between(stops, (day) => day < today)
              : stops.indexOf(newest) - 0.5
        }
        reading={read(at || (known ? "" : "now"), moment?.at)}
        first={dayText(stops[0] ?? "")}
      />
      <Clock
        place={place}
        field="known"
        label="As known on"
        note={knownNote}
        stops={moments}
        position={between(moments, (stop) => stop <= (moment?.known_at ?? whole.at))}
        reading={read(known || "now", moment?.known_at)}
        first={moments[0] ? dayText(zone.day(moments[0])) : ""}
      />
      <button
        type="button"
        class="present button"
        title={`Back to now, which is ${zone.moment(whole.at)}`}
        disabled={!place.at && !place.known}
        onClick={() => go({ ...place, at: "", known: "" })}
      >
        <RotateCcw size={14} /> <span>Now</span>
      </button>
    </section>
  );
}

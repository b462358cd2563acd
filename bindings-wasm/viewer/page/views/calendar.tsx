// How much was written when: a heat map of days, and a strip of counters.

import { ChevronLeft, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { PartitionCount } from "../../../js/index.js";
import { useViewer } from "../context.js";
import { count, dayText } from "../wording.js";
import { useLink } from "./parts.js";

/** Fewer on a phone, so that a finger can hit a day. */
const WEEKS = matchMedia("(max-width: 760px), (max-height: 500px)").matches ? 12 : 24;
const COUNTERS = 40;
const LEVELS = 4;
const DAY = 86_400_000;
const MONTH = new Intl.DateTimeFormat("en", { month: "short", timeZone: "UTC" });

interface Props {
  /** Every partition of this sort, as the journal is now. */
  all: PartitionCount[];
  /** Their entries at the moment in view. */
  counts: Map<string, number>;
}

function Cell(props: { name: string; entries: number; most: number; later: boolean }): JSX.Element {
  const { name, entries, most, later } = props;
  const chosen = useViewer().scene.place.in === name;
  const link = useLink();
  if (entries === 0) return <span class={later ? "cell later" : "cell"} />;
  const label = `${dayText(name)}: ${count(entries, "entry", "entries")}`;
  return (
    <a
      class={`cell level-${Math.ceil((LEVELS * entries) / most)}`}
      style={{ "--share": entries / most }}
      href={link({ in: chosen ? "" : name, entry: "", line: "", rows: "" })}
      title={label}
      tabIndex={-1}
      aria-current={chosen}
    >
      <span>{label}</span>
    </a>
  );
}

/** Pages count back from the newest. The one with `focus` is shown until the reader turns it. */
function usePage(focus: number, pages: number): [number, JSX.Element] {
  const [turned, turn] = useState({ focus, page: focus });
  const page = Math.max(0, Math.min(pages - 1, turned.focus === focus ? turned.page : focus));
  const arrow = (title: string, to: number, icon: JSX.Element): JSX.Element => (
    <button
      type="button"
      title={title}
      disabled={to < 0 || to >= pages}
      onClick={() => turn({ focus, page: to })}
    >
      {icon}
    </button>
  );
  const arrows = (
    <span hidden={pages < 2}>
      {arrow("Earlier page", page + 1, <ChevronLeft size={15} />)}
      {arrow("Later page", page - 1, <ChevronRight size={15} />)}
    </span>
  );
  return [page, arrows];
}

function Frame(props: {
  names: string[];
  arrows: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <figure class="calendar">
      <figcaption>
        {dayText(props.names[0] ?? "")} – {dayText(props.names.at(-1) ?? "")}
        {props.arrows}
      </figcaption>
      {props.children}
    </figure>
  );
}

function mostOf(all: PartitionCount[]): number {
  return all.reduce((most, { entries }) => Math.max(most, entries), 1);
}

/** Weeks since the Monday before 1970, which began on a Thursday. */
function weekOf(day: string): number {
  return Math.floor((Date.parse(day) / DAY + 3) / 7);
}

function HeatMap({ all, counts }: Props): JSX.Element {
  const { scene, zone, whole } = useViewer();
  const today = zone.day(scene.moment.answer?.at ?? whole.at);
  const lastWeek = weekOf(all.at(-1)?.partition ?? today);
  const pageOf = (day: string): number => Math.floor((lastWeek - weekOf(day)) / WEEKS);
  const focus = counts.has(scene.place.in) ? scene.place.in : today;
  const [page, arrows] = usePage(pageOf(focus) || 0, pageOf(all[0]?.partition ?? today) + 1);
  const firstDay = (lastWeek + 1 - (page + 1) * WEEKS) * 7 - 3;
  const days = Array.from({ length: WEEKS * 7 }, (_, offset) =>
    new Date((firstDay + offset) * DAY).toISOString().slice(0, 10),
  );
  const most = mostOf(all);
  const months = days.flatMap((day, offset) =>
    day.endsWith("-01") && offset < 7 * (WEEKS - 1) ? [[day, Math.floor(offset / 7)] as const] : [],
  );
  return (
    <Frame names={days} arrows={arrows}>
      <div class="days" style={{ "--weeks": WEEKS }}>
        {days.map((day) => (
          <Cell
            key={day}
            name={day}
            entries={counts.get(day) ?? 0}
            most={most}
            later={day > today}
          />
        ))}
      </div>
      <div class="months" style={{ "--weeks": WEEKS }} aria-hidden="true">
        {months.map(([day, week]) => (
          <span key={day} style={{ gridColumn: `${week + 1} / span 2` }}>
            {MONTH.format(Date.parse(day))}
          </span>
        ))}
      </div>
    </Frame>
  );
}

function Strip({ all, counts }: Props): JSX.Element {
  const focus = useViewer().scene.place.in;
  const isFocus = (name: string): boolean =>
    counts.has(focus) ? name === focus : counts.has(name);
  const behind = all.length - 1 - all.findLastIndex(({ partition }) => isFocus(partition));
  const [page, arrows] = usePage(Math.floor(behind / COUNTERS), Math.ceil(all.length / COUNTERS));
  const end = all.length - page * COUNTERS;
  const names = all.slice(Math.max(0, end - COUNTERS), end).map(({ partition }) => partition);
  const most = mostOf(all);
  return (
    <Frame names={names} arrows={arrows}>
      <div class="strip">
        {names.map((name) => (
          <Cell key={name} name={name} entries={counts.get(name) ?? 0} most={most} later />
        ))}
      </div>
    </Frame>
  );
}

export function Calendar(): JSX.Element {
  const { whole, scene } = useViewer();
  const present = scene.calendar?.answer?.partitions ?? [];
  const counts = new Map(present.map(({ partition, entries }) => [partition, entries]));
  // The moment in view may have partitions that have since been removed, or that lie ahead.
  const [days, counters] = useMemo(() => {
    const names = new Set(whole.partitions.map(({ partition }) => partition));
    const all = [...whole.partitions, ...present.filter(({ partition }) => !names.has(partition))];
    const order = new Intl.Collator("en", { numeric: true });
    if (all.length > names.size) all.sort((a, b) => order.compare(a.partition, b.partition));
    return [all.filter(({ is_day }) => is_day), all.filter(({ is_day }) => !is_day)];
  }, [whole, present]);
  return (
    <>
      {days.length > 0 && <HeatMap all={days} counts={counts} />}
      {counters.length > 0 && <Strip all={counters} counts={counts} />}
    </>
  );
}

import {
  CalendarClock,
  ChevronDown,
  Circle,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleSlash,
  CornerDownRight,
  Hourglass,
  ListChecks,
} from "lucide-preact";
import type { JSX } from "preact";
import type { Evidence, FollowUp, Status } from "../../../js/index.js";
import { rowsOf } from "../../place.js";
import { useViewer } from "../context.js";
import { useExplanation } from "../session.js";
import { count, dayText, withoutMarks } from "../wording.js";
import { Empty, More, Phrase, Refusal, Row, Split, useLink, Warnings } from "./parts.js";
import { Reader } from "./reader.js";

const STATUSES: Record<Status, [string, typeof Circle]> = {
  open: ["Open", Circle],
  likely_done: ["Likely done", CircleDashed],
  blocked: ["Blocked", CirclePause],
  deferred: ["Deferred", CalendarClock],
  done: ["Done", CircleCheck],
  dropped: ["Dropped", CircleSlash],
  expired: ["Expired", Hourglass],
};

function Badge({ status }: { status: Status }): JSX.Element {
  const [label, Icon] = STATUSES[status];
  return (
    <span class={`status ${status}`}>
      <Icon size={14} /> {label}
    </span>
  );
}

export function FollowUps(): JSX.Element {
  const { scene, whole } = useViewer();
  const { place, agenda, reachedBack, item, entry } = scene;
  const link = useLink();
  if (!agenda?.answer) return <Refusal failure={agenda?.failure} />;

  const { items, counts, expired_since, warnings } = agenda.answer;
  const since = place.since || reachedBack;
  const oldest = whole.partitions[0]?.partition;
  const line = place.entry ? Number(place.line) : (item?.evidence[0] ?? item)?.line;
  const side = (
    <>
      <h2 class="summary" aria-live="polite">
        {count(items.length, "follow-up")}
        <small>{since ? `since ${dayText(since)}` : "inside their horizon"}</small>
        <span class="segments">
          <a href={link({ since: "" })} aria-current={!place.since}>
            Current
          </a>
          <a href={link({ since: oldest ?? "" })} aria-current={place.since === oldest}>
            All
          </a>
        </span>
      </h2>
      <div class="scroll">
        {reachedBack && <p class="notice">None is live at this moment. These were the last.</p>}
        <Warnings problems={warnings} />
        {(Object.keys(STATUSES) as Status[]).map((status) => (
          <Group key={status} status={status} items={items.filter((it) => it.status === status)} />
        ))}
        {expired_since && (
          <a class="more" href={link({ since: expired_since })}>
            Show {count(counts.expired, "that has", "that have")} expired lately
          </a>
        )}
        {items.length === 0 && (
          <Empty title="No follow-ups">
            <p>No entry lists remaining work at this moment.</p>
          </Empty>
        )}
      </div>
    </>
  );
  return (
    <Split list={side} unchosen={{ item: "", entry: "", line: "" }}>
      {item && <Verdict item={item} path={entry?.answer?.path} line={line} />}
      {item && entry ? (
        <Reader entry={entry} line={line ?? 0} />
      ) : (
        <Empty
          title={place.item ? "That follow-up is not listed at this moment" : "Choose a follow-up"}
          icon={<ListChecks />}
        >
          <p>Each one leads to where it was written, and to the line that finished it.</p>
        </Empty>
      )}
    </Split>
  );
}

function Group({ status, items }: { status: Status; items: FollowUp[] }): JSX.Element | null {
  const { place } = useViewer().scene;
  if (items.length === 0) return null;
  return (
    <details data-status={status} open>
      <summary class="group">
        <Badge status={status} /> {items.length}
        <ChevronDown size={14} />
      </summary>
      <ol>
        {items.slice(0, rowsOf(place)).map(({ id, text, age, evidence, claim, carried, ...at }) => (
          <Row
            key={`${at.path}:${at.line}`}
            to={{ item: id, entry: "", line: "" }}
            id={id}
            on={id === place.item}
          >
            <span class="task">
              <Phrase text={text} />
            </span>
            {evidence[0] && (
              <span class="proof">
                <CornerDownRight size={13} /> <Phrase text={withoutMarks(evidence[0].text)} />
              </span>
            )}
            <small>
              {age}
              {carried && ` · written ${carried.times} times`}
              {claim && ` · taken by ${claim.agent ?? "an agent"}`}
              {at.reason && ` · ${at.reason}`}
            </small>
          </Row>
        ))}
      </ol>
      <More omitted={items.length - rowsOf(place)} />
    </details>
  );
}

interface VerdictProps {
  item: FollowUp;
  /** The line that is highlighted. */
  path: string | undefined;
  line: number | undefined;
}

function Verdict({ item, path, line }: VerdictProps): JSX.Element {
  const { zone, scene } = useViewer();
  const why = useExplanation(scene.place);
  const link = useLink();
  const places: [string, Evidence][] = [
    ["Written", item],
    ...item.evidence.map((found, index): [string, Evidence] => [
      index === 0 && item.status === "done" ? "Finished" : "Evidence",
      found,
    ]),
  ];
  return (
    <div class="verdict">
      <p class="about">
        <Badge status={item.status} />
        <span>
          {item.expires
            ? `horizon: ${dayText(zone.day(item.expires))}`
            : `horizon: ${item.horizon}`}
        </span>
        <code>{item.id.slice(0, 7)}</code>
        {why && <span>{count(why.window.entries, "later entry", "later entries")} searched</span>}
      </p>
      <h2>
        <Phrase text={item.text} />
      </h2>
      <p class="reasons">{why?.reasons.join(" ")}</p>
      {item.attempts.map(({ at, agent, note }) => (
        <p class="notice" key={at}>
          {agent ?? "An agent"} gave it back on {zone.moment(at)}: {note}
        </p>
      ))}
      <div class="places">
        {places.map(([label, found]) => (
          <a
            key={`${label}:${found.path}:${found.line}`}
            href={link({ entry: found.path, line: String(found.line) })}
            aria-current={found.path === path && found.line === line}
          >
            <b>{label}</b> <code>{`${found.path.split("/").at(-1)}:${found.line}`}</code>
          </a>
        ))}
      </div>
    </div>
  );
}

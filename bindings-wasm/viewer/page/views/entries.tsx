import { X } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import type { Found, Hit, Listing } from "../../../js/index.js";
import { useViewer } from "../context.js";
import { count, dayText, withoutMarks } from "../wording.js";
import { Calendar } from "./calendar.js";
import { Empty, More, Phrase, Refusal, Row, Split, useLink, Warnings } from "./parts.js";
import { Reader } from "./reader.js";

export function Entries(): JSX.Element {
  const { scene, whole } = useViewer();
  const { place, calendar, list, found, entry, line } = scene;
  const link = useLink();
  if (!calendar?.answer) return <Refusal failure={calendar?.failure} />;

  const failure = list?.failure ?? found?.failure;
  const total = found?.answer
    ? found.answer.hits.length + found.answer.omitted
    : calendar.answer.partitions
        .filter(({ partition }) => !place.in || partition === place.in)
        .reduce((sum, { entries }) => sum + entries, 0);
  const side = (
    <>
      <Calendar />
      <h2 class="summary" aria-live="polite">
        {failure
          ? "No answer"
          : found
            ? count(total, "match", "matches")
            : count(total, "entry", "entries")}
        {place.in && (
          <a class="chip" href={link({ in: "" })} title="Show all">
            {dayText(place.in)} <X size={13} />
          </a>
        )}
      </h2>
      <div class="scroll" key={`${place.in} ${place.q}`}>
        <Warnings problems={(list ?? found)?.answer?.warnings ?? []} />
        {failure && <Refusal failure={failure} />}
        {list?.answer && <Days listing={list.answer} total={total} />}
        {found?.answer && <Hits found={found.answer} />}
        {!failure && total === 0 && (
          <Empty title={found ? "No entry has those words" : "No entries"}>
            <p>
              {whole.partitions.length === 0
                ? "No Markdown file here has a date in its path or header."
                : place.in
                  ? `Only ${dayText(place.in)} is in view.`
                  : found
                    ? "The entries of this moment were searched."
                    : "Nothing had been written by this moment."}
            </p>
            {place.in && (
              <a class="button" href={link({ in: "" })}>
                Show all days
              </a>
            )}
          </Empty>
        )}
      </div>
    </>
  );
  return (
    <Split list={side} unchosen={{ entry: "", line: "" }}>
      {entry && <Reader entry={entry} line={line ?? 0} />}
    </Split>
  );
}

function Days({ listing: { entries }, total }: { listing: Listing; total: number }): JSX.Element {
  const { scene, zone } = useViewer();
  const shown = scene.entry?.answer?.path;
  // One file can hold many days.
  const isAlone = (path: string): boolean => entries.filter((it) => it.path === path).length === 1;
  return (
    <>
      <ol>
        {entries.map(({ path, line, title, partition, time, kind }, index) => (
          <Fragment key={`${path}:${line}`}>
            {partition !== entries[index - 1]?.partition && (
              <li class="group">{dayText(partition)}</li>
            )}
            <Row
              to={{ entry: path, line: line > 1 ? String(line) : "" }}
              id={path}
              on={path === shown && (isAlone(path) || line === (scene.line || 1))}
            >
              <span class="line">
                <b>
                  <Phrase text={title} />
                </b>
                {kind !== "journal" && <span class="tag">{kind}</span>}
                <small>{time && zone.clock(time)}</small>
              </span>
            </Row>
          </Fragment>
        ))}
      </ol>
      <More omitted={total - entries.length} />
    </>
  );
}

function Hits({ found }: { found: Found }): JSX.Element {
  const { entry, line } = useViewer().scene;
  return (
    <>
      <ol>
        {found.hits.map((hit) => (
          <Row
            key={`${hit.path}:${hit.line}`}
            to={{ entry: hit.path, line: String(hit.line) }}
            id={hit.path}
            on={hit.path === entry?.answer?.path && hit.line === line}
          >
            <span class="line">
              <b>{hit.title}</b>
              {hit.superseded_by && <span class="tag">superseded</span>}
              <small>{dayText(hit.partition)}</small>
            </span>
            <span class="snippet">{marked(hit)}</span>
          </Row>
        ))}
      </ol>
      <More omitted={found.omitted} />
    </>
  );
}

function marked({ text, highlights }: Hit): (string | JSX.Element)[] {
  const letters = [...text];
  const part = (from?: number, to?: number): string =>
    withoutMarks(letters.slice(from, to).join(""), !from);
  const pieces = highlights.flatMap(({ start, end }, index) => [
    part(highlights[index - 1]?.end, start),
    <mark key={start}>{part(start, end)}</mark>,
  ]);
  return [...pieces, part(highlights.at(-1)?.end)];
}

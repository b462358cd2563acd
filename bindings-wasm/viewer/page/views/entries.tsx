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
  const { place, calendar, list, found, entry } = scene;
  const link = useLink();
  if (!calendar?.answer) return <Refusal failure={calendar?.failure} />;

  const failure = list?.failure ?? found?.failure;
  const total = found?.answer
    ? found.answer.hits.length + found.answer.omitted
    : calendar.answer.partitions
        .filter(({ partition }) => !place.in || partition === place.in)
        .reduce((sum, { entries }) => sum + entries, 0);
  const line = place.entry ? Number(place.line) : found?.answer?.hits[0]?.line;
  const side = (
    <>
      <Calendar />
      <h2 class="summary" aria-live="polite">
        {found ? count(total, "match", "matches") : count(total, "entry", "entries")}
        {place.in && (
          <a class="chip" href={link({ in: "" })} title="Show all">
            {dayText(place.in)} <X size={13} />
          </a>
        )}
      </h2>
      <div class="scroll">
        <Warnings problems={(list ?? found)?.answer?.warnings ?? []} />
        {failure && <Refusal failure={failure} />}
        {list?.answer && <Days listing={list.answer} total={total} />}
        {found?.answer && <Hits found={found.answer} />}
        {!failure && total === 0 && (
          <Empty title={found ? "No entry has those words" : "No entries"}>
            <p>
              {whole.partitions.length === 0
                ? "No Markdown file here has a date in its path or header."
                : found
                  ? "Search matches whole words, in the entries of this moment."
                  : "Nothing had been written by this moment."}
            </p>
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
  return (
    <>
      <ol>
        {entries.map(({ path, title, partition, time, kind }, index) => (
          <Fragment key={path}>
            {partition !== entries[index - 1]?.partition && (
              <li class="group">{dayText(partition)}</li>
            )}
            <Row to={{ entry: path, line: "" }} id={path} on={path === shown}>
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
  const shown = useViewer().scene.entry?.answer?.path;
  return (
    <>
      <ol>
        {found.hits.map((hit) => (
          <Row
            key={hit.path}
            to={{ entry: hit.path, line: String(hit.line) }}
            id={hit.path}
            on={hit.path === shown}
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

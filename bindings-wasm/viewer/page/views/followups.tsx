// Follow-ups as a queue, and those that await a verdict.

import { ChevronDown, CornerDownRight } from "lucide-preact";
import type { JSX } from "preact";
import type { FollowUp } from "../../../js/index.js";
import { rowsOf, spotOf } from "../../place.js";
import { useViewer } from "../context.js";
import { count, dayText, withoutMarks } from "../wording.js";
import { Empty, More, Phrase, Refusal, Row, Split, useLink, Warnings } from "./parts.js";
import { Badge, queueNotes, STANDINGS, type Standing, standingOf } from "./status.js";
import { Chosen } from "./verdict.js";

const UNCHOSEN = { item: "", from: "", entry: "", line: "" };

export function FollowUps(): JSX.Element {
  const { scene, whole } = useViewer();
  const { place, agenda, reachedBack } = scene;
  const link = useLink();
  if (!agenda?.answer) return <Refusal failure={agenda?.failure} />;

  const { items, expired_since, warnings } = agenda.answer;
  const since = place.since || reachedBack;
  const oldest = whole.partitions[0]?.partition;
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
        {(Object.keys(STANDINGS) as Standing[]).map((status) => (
          <Group
            key={status}
            status={status}
            items={items.filter((it) => standingOf(it) === status)}
          />
        ))}
        {expired_since && (
          <a class="more" href={link({ since: expired_since })}>
            Show what has expired lately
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
    <Split list={side} unchosen={UNCHOSEN}>
      <Chosen />
    </Split>
  );
}

export function Review(): JSX.Element {
  const { review } = useViewer().scene;
  if (!review?.answer) return <Refusal failure={review?.failure} />;
  const { items, omitted } = review.answer;
  const side = (
    <>
      <h2 class="summary" aria-live="polite">
        {count(items.length + omitted, "follow-up")} <small>to review</small>
      </h2>
      <div class="scroll">
        <Rows items={items} />
        <More omitted={omitted} />
        {items.length === 0 && (
          <Empty title="Nothing to review">
            <p>A follow-up comes here when later lines suggest that it was done.</p>
          </Empty>
        )}
      </div>
    </>
  );
  return (
    <Split list={side} unchosen={UNCHOSEN}>
      <Chosen />
    </Split>
  );
}

function Group({ status, items }: { status: Standing; items: FollowUp[] }): JSX.Element | null {
  const { place } = useViewer().scene;
  if (items.length === 0) return null;
  return (
    <details data-status={status} open>
      <summary class="group">
        <Badge status={status} /> {items.length}
        <ChevronDown size={14} />
      </summary>
      <Rows items={items.slice(0, rowsOf(place))} />
      <More omitted={items.length - rowsOf(place)} />
    </details>
  );
}

function Rows({ items }: { items: FollowUp[] }): JSX.Element {
  const { scene, zone } = useViewer();
  const chosen = scene.item && spotOf(scene.item);
  return (
    <ol>
      {items.map((item) => {
        const { id, text, age, evidence, carried } = item;
        const notes = [
          age,
          ...(carried ? [`written ${carried.times} times`] : []),
          ...queueNotes(item, zone),
        ];
        return (
          <Row
            key={id + spotOf(item)}
            to={{ ...UNCHOSEN, item: id, from: spotOf(item) }}
            id={id}
            on={id === scene.item?.id && spotOf(item) === chosen}
          >
            <span class="task">
              <Phrase text={text} />
            </span>
            {evidence[0] && (
              <span class="proof">
                <CornerDownRight size={13} /> <Phrase text={withoutMarks(evidence[0].text)} />
              </span>
            )}
            <small>{notes.join(" · ")}</small>
          </Row>
        );
      })}
    </ol>
  );
}

// One follow-up: why it stands as it does, above the entry that shows it.

import { ListChecks } from "lucide-preact";
import type { JSX } from "preact";
import type { Evidence, FollowUp } from "../../../js/index.js";
import { isEntry, spotOf } from "../../place.js";
import { useViewer } from "../context.js";
import { useExplanation } from "../session.js";
import { count, dayText, sourceText } from "../wording.js";
import { itemMarks, Marks } from "./marks.js";
import { Empty, Phrase, Quotes, useLink } from "./parts.js";
import { Reader } from "./reader.js";
import { Badge, queueNotes, standingOf } from "./status.js";

export function Chosen(): JSX.Element {
  const { place, item, entry, line = 0 } = useViewer().scene;
  if (item && entry) {
    return (
      <>
        <Verdict item={item} lit={spotOf({ path: entry.answer?.path ?? "", line })} />
        <Reader entry={entry} line={line} />
      </>
    );
  }
  const gone =
    place.view === "review"
      ? "That follow-up needs no review"
      : "That follow-up is not listed at this moment";
  return (
    <Empty title={place.item ? gone : "Choose a follow-up"} icon={<ListChecks />}>
      <p>Each one leads to where it was written, and to the lines that bear on it.</p>
    </Empty>
  );
}

function Verdict({ item, lit }: { item: FollowUp; lit: string }): JSX.Element {
  const { zone, scene, stage } = useViewer();
  const why = useExplanation(scene.place, stage);
  const link = useLink();
  const linkTo = ({ path, line }: Evidence): string => link({ entry: path, line: String(line) });
  const places: [string, Evidence][] = [
    ["Written", item],
    ...item.evidence.map((found, index): [string, Evidence] => [
      index === 0 && item.status === "done" ? "Finished" : "Evidence",
      found,
    ]),
  ];
  const quoted =
    item.excerpts.length > 0 ? item.excerpts : item.evidence.filter((found) => !isEntry(found));
  return (
    <div class="verdict">
      <p class="about">
        <Badge status={standingOf(item)} />
        <span>horizon: {item.expires ? dayText(zone.day(item.expires)) : item.horizon}</span>
        <code>{item.id.slice(0, 7)}</code>
        {why && <span>{count(why.window.entries, "later entry", "later entries")} searched</span>}
      </p>
      <h2>
        <Phrase text={item.text} />
      </h2>
      <Marks key={item.id} marks={itemMarks(item)} />
      <small>{queueNotes(item, zone).join(" · ")}</small>
      <p class="reasons">{why?.reasons.join(" ")}</p>
      <Quotes lines={quoted} to={(found) => isEntry(found) && linkTo(found)} />
      {item.attempts.map(({ at, agent, note }) => (
        <p class="notice" key={at}>
          {agent ?? "An agent"} gave it back on {zone.moment(at)}: {note}
        </p>
      ))}
      <div class="places">
        {places
          .filter(([, found]) => isEntry(found))
          .map(([label, found]) => (
            <a
              key={label + spotOf(found)}
              href={linkTo(found)}
              aria-current={spotOf(found) === lit}
            >
              <b>{label}</b> <code>{sourceText(found)}</code>
            </a>
          ))}
      </div>
    </div>
  );
}

// One entry, rendered, with a line highlighted.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Shown } from "../../../js/index.js";
import { fragmentOf, topOf } from "../../place.js";
import type { Outcome } from "../../scene.js";
import { useViewer } from "../context.js";
import { renderEntry } from "../markdown.js";
import { dayText } from "../wording.js";
import { Empty, Pane, Refusal, Warnings } from "./parts.js";

export function Reader({ entry, line }: { entry: Outcome<Shown>; line: number }): JSX.Element {
  if (entry.answer) return <Text shown={entry.answer} line={line} />;
  if (entry.failure.code !== "not_found") return <Refusal failure={entry.failure} />;
  return (
    <Empty title="No such entry at this moment">
      <p>It had not been written or committed yet, or it has gone. Move a clock to look for it.</p>
    </Empty>
  );
}

function Text({ shown, line }: { shown: Shown; line: number }): JSX.Element {
  const { zone, scene } = useViewer();
  const { path, text } = shown;
  const body = useRef<HTMLDivElement>(null);
  const linkTo = (entry: string, line = ""): string =>
    fragmentOf({ ...topOf("entries", scene.place), entry, line });
  const hasLinks = text.includes("](") || text.includes("]:");

  useLayoutEffect(() => {
    const holder = body.current as HTMLElement;
    holder.replaceChildren(renderEntry(text, path, linkTo));
    // A line that shows nothing, such as a link's definition, lights the one before it.
    const pieces = [...holder.querySelectorAll<HTMLElement>("[data-line]")];
    const nearest = pieces.findLast((piece) => Number(piece.dataset.line) <= line)?.dataset.line;
    for (const piece of pieces) piece.classList.toggle("lit", piece.dataset.line === nearest);
  }, [text, path, line, hasLinks && linkTo("")]);
  useLayoutEffect(() => {
    body.current?.closest(".scroll")?.scrollTo(0, 0);
    body.current?.querySelector(".lit")?.scrollIntoView({ block: "nearest" });
  }, [path, line, scene.place.entry]);

  return (
    <Pane>
      <article data-path={path}>
        <p class="about">
          <b>{dayText(shown.partition)}</b>
          {shown.time && <span>{zone.clock(shown.time)}</span>}
          {shown.age !== shown.partition && <span>{shown.age}</span>}
          <span class="tag">{shown.kind}</span>
          <code>{path}</code>
        </p>
        {shown.supersedes.map((old) => (
          <p class="notice" key={old}>
            Replaces <a href={linkTo(old)}>{old}</a>
          </p>
        ))}
        <Warnings problems={shown.warnings} />
        <div class="prose" ref={body} />
      </article>
    </Pane>
  );
}

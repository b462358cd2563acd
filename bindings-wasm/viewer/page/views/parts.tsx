// Pieces that several views share.

import { ArrowLeft, CircleAlert, GitBranch } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Evidence, Excerpt, Problem } from "../../../js/index.js";
import { fragmentOf, PAGE_ROWS, type Place, rowsOf } from "../../place.js";
import type { Failure } from "../../scene.js";
import { useViewer } from "../context.js";
import { renderPhrase } from "../markdown.js";
import type { Progress } from "../opening.js";
import { count, sentence, sourceText, withoutMarks } from "../wording.js";

interface Parent {
  children?: ComponentChildren;
}

/** The address of the place in view, with some of it changed. */
export function useLink(): (change: Partial<Place>) => string {
  const { place } = useViewer().scene;
  return (change) => fragmentOf({ ...place, ...change });
}

/** A list beside what is chosen in it. A narrow screen shows one of the two. */
export function Split(
  props: { list: JSX.Element; unchosen: Partial<Place> } & Parent,
): JSX.Element {
  const { place } = useViewer().scene;
  const isChosen = Object.keys(props.unchosen).some((field) => place[field as keyof Place]);
  return (
    <div class={`split ${isChosen ? "chosen" : ""}`}>
      <section class="list" aria-label="List">
        {props.list}
      </section>
      <section class="detail" aria-label="Detail">
        <a class="back" href={useLink()(props.unchosen)}>
          <ArrowLeft size={16} /> Back to the list
        </a>
        {props.children}
      </section>
    </div>
  );
}

/** What scrolls must take the focus, or a keyboard could not scroll it. */
export function Pane({ children }: Parent): JSX.Element {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: see above
    <div class="scroll" tabIndex={0}>
      {children}
    </div>
  );
}

export function Row(props: { to: Partial<Place>; id: string; on: boolean } & Parent): JSX.Element {
  return (
    <li>
      <a class="row" href={useLink()(props.to)} data-id={props.id} aria-current={props.on}>
        {props.children}
      </a>
    </li>
  );
}

export function More({ omitted }: { omitted: number }): JSX.Element | null {
  const { scene, go } = useViewer();
  const { place } = scene;
  const rows = String(rowsOf(place) + 4 * PAGE_ROWS);
  return omitted > 0 ? (
    <button type="button" class="more" onClick={() => go({ ...place, rows }, "replace")}>
      Show more <span>{count(omitted, "left", "left")}</span>
    </button>
  ) : null;
}

export function Empty(props: { title: string; icon?: JSX.Element } & Parent): JSX.Element {
  return (
    <div class="empty">
      {props.icon}
      <h2>{props.title}</h2>
      {props.children}
    </div>
  );
}

export function Refusal({ failure }: { failure: Failure | undefined }): JSX.Element | null {
  const { whole, isFolder, zone, scene } = useViewer();
  const { at, known } = scene.place;
  const link = useLink();
  if (!failure) return null;
  if (failure.code !== "no_history") {
    return (
      <Empty title="That cannot be shown" icon={<CircleAlert />}>
        <p role="alert">{sentence(failure.message)}</p>
        {failure.hint && <p>{failure.hint}</p>}
      </Empty>
    );
  }
  const then = scene.moment.answer ? zone.moment(scene.moment.answer.known_at) : known;
  const title = isFolder ? "A folder has no git history" : "No git history for that time";
  return (
    <Empty title={title} icon={<GitBranch />}>
      <p role="alert">
        Only git can say which entries were known on {then}
        {whole.extent.has_history ? ", and this journal's history starts later." : "."}
        {isFolder && " A bundle made by “entry export --history” has it."} Facts keep their own
        history.
      </p>
      <a class="button" href={link({ at: at || known, known: "" })}>
        Show what is believed today about that time
      </a>
    </Empty>
  );
}

export function Warnings({ problems }: { problems: Problem[] }): JSX.Element | null {
  return problems.length > 0 ? (
    <details class="warnings">
      <summary>{count(problems.length, "warning")} about the files</summary>
      {problems.slice(0, PAGE_ROWS).map(({ path, line, message }) => (
        <p key={`${path}:${line}:${message}`}>
          <code>{`${path}:${line}`}</code> {message}
        </p>
      ))}
    </details>
  ) : null;
}

/** Lines from elsewhere. `to` says where one can be opened. */
export function Quotes(props: {
  lines: (Evidence | Excerpt)[];
  to?: (line: Evidence) => string | false;
}): JSX.Element {
  return (
    <>
      {props.lines.map((line) => {
        const address = props.to?.(line);
        const heading = "heading" in line && line.heading;
        const source = (
          <cite title={line.path}>
            {sourceText(line)}
            {heading && ` · ${heading}`}
          </cite>
        );
        return (
          <blockquote class="quote" key={`${line.path}:${line.line}:${line.text}`}>
            <Phrase text={withoutMarks(line.text)} />
            {address ? <a href={address}>{source}</a> : source}
          </blockquote>
        );
      })}
    </>
  );
}

export function Phrase({ text }: { text: string }): JSX.Element {
  return useMemo(() => <span>{renderPhrase(text)}</span>, [text]);
}

export function Logo(): JSX.Element {
  return (
    <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
      <rect x="1" y="8" width="15" height="15" rx="4" fill="var(--at)" />
      <rect x="8" y="1" width="15" height="15" rx="4" fill="var(--known)" opacity="0.85" />
    </svg>
  );
}

export function Opening({ progress: { job, done, total } }: { progress: Progress }): JSX.Element {
  return (
    <main class="welcome" aria-busy="true">
      <Logo />
      <p role="status">{job}…</p>
      <progress aria-label={job} max={total || 1} value={done} />
    </main>
  );
}

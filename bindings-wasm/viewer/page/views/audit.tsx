// The lines of standing documents that are stale, or may be.

import { FileCheck } from "lucide-preact";
import type { JSX } from "preact";
import type { Finding, Suspect } from "../../../js/index.js";
import { rowsOf } from "../../place.js";
import { useViewer } from "../context.js";
import { count, dayText, sentence, withoutMarks } from "../wording.js";
import { type Mark, Marks } from "./marks.js";
import { Empty, More, Pane, Phrase, Quotes, Refusal, Row, Split, Warnings } from "./parts.js";

export function Audit(): JSX.Element {
  const { scene, write } = useViewer();
  const { place, audit } = scene;
  if (!audit?.answer) return <Refusal failure={audit?.failure} />;
  const { findings, suspects, documents, warnings } = audit.answer;
  const chosen = [...findings, ...suspects].find(({ id }) => id === place.item);
  const group = (title: string, lines: (Finding | Suspect)[]): JSX.Element | false =>
    lines.length > 0 && (
      <div data-status={title}>
        <h3 class="group">{title}</h3>
        <ol>
          {lines.slice(0, rowsOf(place)).map((line) => (
            <Row key={line.id + line.line} to={{ item: line.id }} id={line.id} on={line === chosen}>
              <span class="task">
                <Phrase text={withoutMarks(line.text)} />
              </span>
              <small>{`${line.path}:${line.line}`}</small>
            </Row>
          ))}
        </ol>
        <More omitted={lines.length - rowsOf(place)} />
      </div>
    );
  const side = (
    <>
      <h2 class="summary" aria-live="polite">
        {count(findings.length, "finding")}, {count(suspects.length, "suspect")}
        <small>in {count(documents.length, "document")}</small>
      </h2>
      <div class="scroll">
        {!write && (
          <p class="notice">
            This page has the journal alone. <code>entry view</code> also checks the repository.
          </p>
        )}
        <Warnings problems={warnings} />
        {group("Stale", findings)}
        {group("Suspect", suspects)}
      </div>
    </>
  );
  return (
    <Split list={side} unchosen={{ item: "" }}>
      {chosen ? (
        <Line line={chosen} />
      ) : (
        <Empty
          title={
            findings.length + suspects.length > 0 ? "Choose a line" : "Nothing stale was found"
          }
          icon={<FileCheck />}
        >
          <p>
            Documents such as CLAUDE.md are held against what happened after each line was written.
          </p>
        </Empty>
      )}
    </Split>
  );
}

function Line({ line }: { line: Finding | Suspect }): JSX.Element {
  const finding = "message" in line ? line : undefined;
  const confirm: Mark = {
    key: "c",
    label: "Still true",
    run: (journal, note) => journal.audit({ review: true, confirm: [line.id], note }),
  };
  return (
    <Pane>
      <div class="verdict whole">
        <p class="about">
          <code>{`${line.path}:${line.line}`}</code>
          {finding && (
            <span class={finding.certain ? "tag alarm" : "tag"}>
              {finding.certain ? "certain" : "inferred"}
            </span>
          )}
          {finding?.age && <span>written {finding.age}</span>}
          {finding?.stale_since && <span>stale since {dayText(finding.stale_since)}</span>}
        </p>
        <h2>
          <Phrase text={withoutMarks(line.text)} />
        </h2>
        {!finding && <Marks key={line.id} marks={[confirm]} />}
        <p class="reasons">
          <Phrase text={sentence(finding?.message ?? "what it speaks of has moved")} />
        </p>
        <Quotes lines={"excerpts" in line ? line.excerpts : line.evidence} />
      </div>
    </Pane>
  );
}

// The buttons with which a person writes to the ledger.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Operations } from "../../../../bindings-js/operations.js";
import type { FollowUp } from "../../../js/index.js";
import { type Failure, outcomeOf } from "../../scene.js";
import { useViewer } from "../context.js";
import { sentence, timeOf } from "../wording.js";

export interface Mark {
  key: string;
  label: string;
  /** Whether a time is asked for first. */
  needsTime?: boolean;
  run: (journal: Operations, note: string | null, time: string) => Promise<unknown>;
}

export function itemMarks({ id, status }: FollowUp): Mark[] {
  if (status === "done" || status === "dropped") {
    return [
      { key: "o", label: "Still open", run: (journal, note) => journal.reopen(id, { note }) },
    ];
  }
  return [
    { key: "d", label: "Done", run: (journal, note) => journal.done(id, { note }) },
    { key: "o", label: "Still open", run: (journal, note) => journal.stillOpen(id, { note }) },
    { key: "x", label: "Drop", run: (journal, note) => journal.drop(id, { note }) },
    {
      key: "f",
      label: "Defer",
      needsTime: true,
      run: (journal, note, time) => journal.defer(id, time, { note }),
    },
  ];
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

export function Marks({ marks }: { marks: Mark[] }): JSX.Element | null {
  const { write, scene } = useViewer();
  const [note, setNote] = useState("");
  const [waiting, wait] = useState<Mark>();
  const [isWriting, setWriting] = useState(false);
  const [failure, fail] = useState<Failure>();
  // A mark counts from now, so it is not offered beside the past.
  if (!write || scene.place.at || scene.place.known) return null;

  const make = async (mark: Mark, time = ""): Promise<void> => {
    setWriting(true);
    const outcome = await outcomeOf(
      write((journal) => mark.run(journal, note.trim() || null, time)),
    );
    setWriting(false);
    fail(outcome.failure);
    if (outcome.failure) return;
    wait(undefined);
    setNote("");
  };
  return (
    <div class="marks">
      {marks.map((mark) => (
        <button
          key={mark.key}
          type="button"
          class="button"
          aria-keyshortcuts={mark.key}
          disabled={isWriting}
          onClick={() => (mark.needsTime ? wait(mark) : make(mark))}
        >
          {mark.label} <kbd>{mark.key}</kbd>
        </button>
      ))}
      {waiting && (
        <input
          type="text"
          aria-label="Until"
          placeholder="Until: friday, 3d, a date ⏎"
          ref={focus}
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Enter") void make(waiting, timeOf(currentTarget.value));
            if (key === "Escape") wait(undefined);
          }}
        />
      )}
      <input
        type="text"
        aria-label="Why"
        placeholder="Why (optional)"
        value={note}
        onInput={(event) => setNote(event.currentTarget.value)}
      />
      {failure && (
        <p class="notice" role="alert">
          {sentence(failure.message)} {failure.hint}
        </p>
      )}
    </div>
  );
}

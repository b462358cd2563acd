// The page that `entry view` serves. It asks the native core, and follows the files.

import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Operation } from "../../../bindings-js/caller.js";
import { EntryError, parseJson } from "../../../bindings-js/index.js";
import { Operations } from "../../../bindings-js/operations.js";
import { type Failure, outcomeOf, Stage } from "../scene.js";
import type { Opened } from "./session.js";
import { Opening } from "./views/parts.js";
import { Shell } from "./views/shell.js";
import { sentence } from "./wording.js";
import "./style/index.css";

async function ask(route: string, init?: RequestInit): Promise<unknown> {
  const response = await fetch(route, init).catch(() => undefined);
  if (!response?.ok) {
    throw new EntryError("io", "“entry view” has stopped", "Run it again for a new address.");
  }
  const answer = parseJson(await response.text());
  const { error } = answer as { error?: Pick<EntryError, "code" | "message" | "hint"> };
  if (error) throw new EntryError(error.code, error.message, error.hint);
  return answer;
}

class Served extends Operations {
  protected override send({ name }: Operation, body: string): Promise<unknown> {
    return ask(`call/${name}`, { method: "POST", body });
  }
}

interface State {
  opened?: Opened | undefined;
  failure?: Failure | undefined;
}

const RETRY = 2000;

/** A browser has six connections for all its tabs, so one that is hidden must not hold any. */
function inView(): Promise<unknown> {
  return new Promise((resolve) =>
    document.hidden
      ? document.addEventListener("visibilitychange", resolve, { once: true })
      : resolve(0),
  );
}

async function follow(tell: (state: State) => void): Promise<void> {
  const journal = new Served();
  let seen = { name: "", changes: -1 };
  let opened: Opened | undefined;
  const refresh = async (): Promise<void> => {
    const { answer: stage, failure } = await outcomeOf(Stage.of(journal));
    if (stage)
      opened = { name: seen.name, label: "", isFolder: false, whole: stage.whole, stage, write };
    tell({ opened, failure });
  };
  const write: NonNullable<Opened["write"]> = (writing) => writing(journal).then(refresh);
  for (;;) {
    const { answer, failure } = await outcomeOf(ask(`changes/${seen.changes}`));
    if (failure) {
      tell({ opened, failure });
      seen.changes = -1;
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    } else {
      seen = answer as typeof seen;
      await refresh();
    }
    await inView();
  }
}

function App(): JSX.Element {
  const [{ opened, failure }, tell] = useState<State>({});
  useLayoutEffect(() => void follow(tell), []);
  return (
    <>
      {failure && (
        <p class="outage" role="alert">
          {sentence(failure.message)} {failure.hint}
        </p>
      )}
      {opened ? (
        <Shell opened={opened} />
      ) : (
        !failure && <Opening progress={{ job: "Opening the journal", done: 1, total: 2 }} />
      )}
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);

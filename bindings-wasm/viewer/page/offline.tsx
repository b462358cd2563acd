// The page that is one file, with the core as WASM in a worker.

import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { useSession } from "./opening.js";
import { useWindowEvent } from "./session.js";
import { dropped, embeddedBundle } from "./sources.js";
import { Opening } from "./views/parts.js";
import { Shell } from "./views/shell.js";
import { Pickers, Welcome } from "./views/welcome.js";
import "./style/index.css";

const first = embeddedBundle();

function App(): JSX.Element {
  const [session, open, dismiss] = useSession(first);
  const [isOver, setOver] = useState(false);
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent("dragleave", (event) => setOver(event.relatedTarget !== null && isOver));
  useWindowEvent("drop", (event) => {
    const item = [...(event.dataTransfer?.items ?? [])].find(({ kind }) => kind === "file");
    setOver(false);
    if (!item) return;
    event.preventDefault();
    if (!session.progress) void open(dropped(item));
  });

  const { opened, progress, failure } = session;
  return (
    <>
      {progress ? (
        <Opening progress={progress} />
      ) : opened && !failure ? (
        <Shell opened={opened} pickers={<Pickers open={open} />} />
      ) : (
        <Welcome open={open} failure={failure} back={opened && { name: opened.name, dismiss }} />
      )}
      {isOver && <div class="drop">Drop a folder or a bundle</div>}
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);

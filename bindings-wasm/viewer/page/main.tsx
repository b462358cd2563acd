import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { useSession, useWindowEvent } from "./session.js";
import { dropped, embeddedBundle } from "./sources.js";
import { Shell } from "./views/shell.js";
import { Opening, Welcome } from "./views/welcome.js";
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
        <Shell opened={opened} open={open} />
      ) : (
        <Welcome open={open} failure={failure} back={opened && { name: opened.name, dismiss }} />
      )}
      {isOver && <div class="drop">Drop a folder or a bundle</div>}
    </>
  );
}

render(<App />, document.getElementById("app") as HTMLElement);

import { FileJson, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import type { Failure } from "../../scene.js";
import type { Open } from "../opening.js";
import { bundleFile, pickedFolder } from "../sources.js";
import { sentence } from "../wording.js";
import { Logo } from "./parts.js";

export function Pickers({ open }: { open: Open }): JSX.Element {
  const picked = (event: Event): File[] => [...((event.target as HTMLInputElement).files ?? [])];
  return (
    <div class="pickers">
      <label>
        <FileJson size={20} />
        <b>Open a bundle</b>
        <span>
          Made by <code>entry export</code>. With <code>--history</code>, both clocks work
          everywhere.
        </span>
        <input
          type="file"
          name="bundle"
          accept=".json,.gz"
          onChange={(event) => picked(event).map((file) => open(bundleFile(file)))}
        />
      </label>
      <label>
        <FolderOpen size={20} />
        <b>Open a folder</b>
        <span>A project, or any dated Markdown. Entries are read as they are today.</span>
        <input
          type="file"
          name="folder"
          ref={(input) => input?.setAttribute("webkitdirectory", "")}
          onChange={(event) => open(pickedFolder(picked(event)))}
        />
      </label>
    </div>
  );
}

interface Props {
  open: Open;
  failure: Failure | undefined;
  back: { name: string; dismiss: () => void } | undefined;
}

export function Welcome({ open, failure, back }: Props): JSX.Element {
  return (
    <main class="welcome">
      <Logo />
      <h1>What your agents did, and what they knew</h1>
      <p>Open a journal, or drop it on this page. Nothing leaves this computer.</p>
      {failure && (
        <p class="failure" role="alert">
          {sentence(failure.message)} {failure.hint}
        </p>
      )}
      <Pickers open={open} />
      {back && (
        <button type="button" class="button" onClick={back.dismiss}>
          Back to {back.name}
        </button>
      )}
    </main>
  );
}

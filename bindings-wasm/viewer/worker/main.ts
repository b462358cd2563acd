// The worker, in which the journal is read and asked.

import { expose } from "comlink";
import { EntryError, type Explanation, Journal, load } from "../../js/index.js";
import type { Place } from "../place.js";
import { type Outcome, outcomeOf, type Scene, Stage, type Whole } from "../scene.js";
import { openFolder, type ReadFiles, type Report } from "./folder.js";

let journal: Journal | undefined;
let stage: Stage;

async function open(opening: Promise<Journal>): Promise<Whole> {
  const opened = await opening;
  stage = await Stage.of(opened);
  journal?.close();
  journal = opened;
  return stage.whole;
}

async function readBundle(file: Blob, isPacked: boolean, report: Report): Promise<Journal> {
  const refuse = (cause: string): never => {
    throw new EntryError("invalid_input", cause, "Make one with “entry export”.");
  };
  report("Reading the bundle", 0, 2);
  const bytes = await (isPacked
    ? gunzip(file)
        .arrayBuffer()
        .catch(() => refuse("is cut short, or is not gzip"))
    : file.arrayBuffer());
  report("Opening the journal", 1, 2);
  return Journal.fromBundle(new Uint8Array(bytes)).catch((error: EntryError) => {
    if (error.code === "invalid_input") refuse("is not a whole bundle");
    throw new EntryError(error.code, `cannot be opened: ${error.message}`, error.hint);
  });
}

function gunzip(packed: Blob): Response {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

const engine = {
  async start(module: Blob): Promise<void> {
    await load(await gunzip(module).arrayBuffer());
  },

  openBundle(file: Blob, isPacked: boolean, report: Report): Promise<Outcome<Whole>> {
    return outcomeOf(open(readBundle(file, isPacked, report)));
  },

  openFolder(names: string[], read: ReadFiles, report: Report): Promise<Outcome<Whole>> {
    return outcomeOf(open(openFolder(names, read, report)));
  },

  scene(place: Place): Promise<Scene> {
    return stage.scene(place);
  },

  explain(place: Place): Promise<Outcome<Explanation>> {
    return stage.explain(place);
  },
};

export type Engine = typeof engine;

expose(engine);

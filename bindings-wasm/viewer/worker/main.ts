// The worker, in which the journal is read and asked.

import { expose } from "comlink";
import { type Explanation, type Extent, Journal, load, type Overview } from "../../js/index.js";
import type { Place } from "../place.js";
import { openFolder, type ReadFiles, type Report } from "./folder.js";
import { failureOf, type Outcome, type Scene, Stage } from "./scene.js";

/** The journal as it is now, from which the controls take their range. */
export type Whole = Overview & { extent: Extent };

let stage: Stage | undefined;

async function open(opening: () => Promise<Journal>): Promise<Outcome<Whole>> {
  try {
    const journal = await opening();
    const answer = (await journal.overview({ extent: true })) as Whole;
    stage?.journal.close();
    stage = new Stage(journal);
    return { answer };
  } catch (thrown) {
    return { failure: failureOf(thrown) };
  }
}

function gunzip(packed: Blob): Response {
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}

const engine = {
  async start(module: Blob): Promise<void> {
    await load(await gunzip(module).arrayBuffer());
  },

  openBundle(file: Blob, isPacked: boolean, report: Report): Promise<Outcome<Whole>> {
    return open(async () => {
      report("Reading the bundle", 0, 2);
      const bytes = await (isPacked ? gunzip(file) : file).arrayBuffer();
      report("Opening the journal", 1, 2);
      return Journal.fromBundle(new Uint8Array(bytes));
    });
  },

  openFolder(names: string[], read: ReadFiles, report: Report): Promise<Outcome<Whole>> {
    return open(() => openFolder(names, read, report));
  },

  scene(place: Place): Promise<Scene> | undefined {
    return stage?.scene(place);
  },

  explain(place: Place): Promise<Outcome<Explanation>> | undefined {
    return stage?.explain(place);
  },
};

export type Engine = typeof engine;

expose(engine);

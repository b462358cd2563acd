// Opens a folder, reading only the files that the core says it depends on.

import { type Extent, Journal, type JournalFile } from "../../js/index.js";

export type ReadFiles = (paths: string[]) => Promise<File[]>;
export type Report = (job: string, done: number, total: number) => void;

const SETTINGS = "entry.toml";
/** A journal's folder may hold pictures and the like, which need not be read. */
const TEXT = /\.(md|markdown|jsonl|partition)$/i;
const BATCH = 250;

export async function openFolder(
  names: string[],
  read: ReadFiles,
  report: Report,
): Promise<Journal> {
  const now = new Date();
  const files = new Map<string, JournalFile>();
  const add = async (paths: string[]): Promise<void> => {
    for (let done = 0; done < paths.length; done += BATCH) {
      report("Reading files", done, paths.length);
      const batch = paths.slice(done, done + BATCH);
      const handed = await read(batch);
      // One read of them all costs far less than one for each.
      const bytes = new Uint8Array(await new Blob(handed).arrayBuffer());
      let start = 0;
      handed.forEach(({ size, lastModified }, place) => {
        const content = bytes.subarray(start, start + size);
        files.set(batch[place] ?? "", { content, arrived: new Date(lastModified) });
        start += size;
      });
    }
  };
  const unread = (paths: string[]): string[] =>
    names.filter((name) => {
      const holds = (path: string): boolean =>
        name === path || (TEXT.test(name) && (path === "" || name.startsWith(`${path}/`)));
      return !files.has(name) && paths.some(holds);
    });

  // The settings and the names of the other files say where the journals are.
  await add(unread([SETTINGS]));
  const empty = names
    .filter((name) => !files.has(name) && !name.endsWith(".jsonl"))
    .map((name) => [name, ""] as const);
  const outline = await Journal.open({ files: [...empty, ...files], now });
  const { is_project, paths } = await extentOf(outline).finally(() => outline.close());
  const bare = !is_project;
  await add(unread(bare ? [""] : paths));

  // The ledger can name further files, whose change ends a horizon.
  const journal = await Journal.open({ files, now, bare });
  const watched = unread((await extentOf(journal)).paths);
  if (watched.length === 0) return journal;
  journal.close();
  await add(watched);
  return Journal.open({ files, now, bare });
}

async function extentOf(journal: Journal): Promise<Extent> {
  return (await journal.overview({ extent: true })).extent as Extent;
}

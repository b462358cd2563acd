// The page's side of the worker, which opens a bundle or a folder.

import { proxy, wrap } from "comlink";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Failure, Outcome, Whole } from "../scene.js";
import type { Engine } from "../worker/main.js";
import type { Opened } from "./session.js";
import { embedded, type Source } from "./sources.js";

declare const WORKER_SOURCE: string;

const script = new Blob([WORKER_SOURCE], { type: "text/javascript" });
const engine = wrap<Engine>(new Worker(URL.createObjectURL(script)));
const started = engine.start(embedded("engine") as Blob);

export interface Progress {
  job: string;
  done: number;
  total: number;
}

export interface Session {
  opened?: Opened | undefined;
  progress?: Progress | undefined;
  failure?: Failure | undefined;
}

async function send(source: Source, tell: (progress: Progress) => void): Promise<Outcome<Whole>> {
  await started;
  const report = proxy((job: string, done: number, total: number) => tell({ job, done, total }));
  if ("bundle" in source) return engine.openBundle(source.bundle, source.isPacked, report);
  const read = (paths: string[]): Promise<File[]> =>
    Promise.all(paths.map((path) => source.files.get(path)?.() as Promise<File>));
  return engine.openFolder([...source.files.keys()], proxy(read), report);
}

export type Open = (source: Source | Promise<Source>) => Promise<void>;

/** A journal that fails to open leaves the one before it in view. */
export function useSession(first: Source | undefined): [Session, Open, () => void] {
  const [session, setSession] = useState<Session>({});
  const hasOpened = useRef(false);
  const open = useCallback<Open>(async (coming) => {
    let isOver = false;
    const tell = (progress: Progress): void => {
      if (!isOver) setSession(({ opened }) => ({ opened, progress }));
    };
    tell({ job: "Looking for files", done: 0, total: 0 });
    try {
      const source = await coming;
      const { answer: whole, failure } = await send(source, tell);
      // A place in one journal means nothing in the next.
      if (whole && hasOpened.current) history.pushState(null, "", "#");
      hasOpened.current ||= Boolean(whole);
      const { name } = source;
      const [label, isFolder] = [source === first ? "" : name, "files" in source];
      const next = whole && { name, label, isFolder, whole, stage: engine };
      const message = `“${name}”${isFolder ? ":" : ""} ${failure?.message}`;
      const named = failure && { ...failure, message };
      setSession(({ opened }) => ({ opened: next ?? opened, failure: named }));
    } catch (thrown) {
      const failure = { code: "io", message: (thrown as Error).message, hint: null };
      setSession(({ opened }) => ({ opened, failure }));
    }
    isOver = true;
  }, []);
  useLayoutEffect(() => void (first && open(first)), []);
  return [session, open, () => setSession(({ opened }) => ({ opened }))];
}

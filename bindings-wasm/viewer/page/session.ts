// The page's side of the worker: opening a journal, and keeping the scene up with the place.

import { proxy, wrap } from "comlink";
import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Explanation } from "../../js/index.js";
import { fragmentOf, type Place, parsePlace } from "../place.js";
import type { Engine, Whole } from "../worker/main.js";
import type { Failure, Outcome, Scene } from "../worker/scene.js";
import { embedded, type Source } from "./sources.js";

declare const WORKER_SOURCE: string;

const script = new Blob([WORKER_SOURCE], { type: "text/javascript" });
const engine = wrap<Engine>(new Worker(URL.createObjectURL(script)));
const started = engine.start(embedded("engine") as Blob);

export interface Opened {
  name: string;
  isFolder: boolean;
  whole: Whole;
}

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
      const next = whole && { name: source.name, isFolder: "files" in source, whole };
      setSession(({ opened }) => ({ opened: next ?? opened, failure }));
    } catch (thrown) {
      const failure = { code: "io", message: (thrown as Error).message, hint: null };
      setSession(({ opened }) => ({ opened, failure }));
    }
    isOver = true;
  }, []);
  useLayoutEffect(() => void (first && open(first)), []);
  return [session, open, () => setSession(({ opened }) => ({ opened }))];
}

export type Go = (place: Place, how?: "push" | "replace") => void;

/** What can wait for a dragged slider to rest does so. Browsers refuse a flood of history changes. */
const REST = 150;

export function usePlace(): [Place, Go] {
  const [place, setPlace] = useState(() => parsePlace(location.hash));
  const waiting = useRef(0);
  useWindowEvent("hashchange", () => {
    clearTimeout(waiting.current);
    setPlace(parsePlace(location.hash));
  });
  const go = useCallback<Go>((next, how = "push") => {
    setPlace(next);
    clearTimeout(waiting.current);
    const replace = (): void => history.replaceState(null, "", fragmentOf(next));
    if (how === "push") history.pushState(null, "", fragmentOf(next));
    else waiting.current = window.setTimeout(replace, REST);
  }, []);
  return [place, go];
}

/** One question is under way at a time, so the places that a drag passes through are skipped. */
export function useScene(place: Place): Scene | undefined {
  const [scene, setScene] = useState<Scene>();
  const state = useRef({ wanted: place, isAsking: false }).current;
  const catchUp = async (): Promise<void> => {
    state.isAsking = true;
    for (let asked: Place | undefined; asked !== state.wanted; ) {
      asked = state.wanted;
      setScene(await engine.scene(asked));
    }
    state.isAsking = false;
  };
  useLayoutEffect(() => {
    state.wanted = place;
    if (!state.isAsking) void catchUp();
  }, [place]);
  return scene;
}

/** The reasons for the chosen follow-up's status, once the place has stood for a moment. */
export function useExplanation(place: Place): Explanation | undefined {
  const [explained, setExplained] = useState<[string, Explanation | undefined]>();
  const question = JSON.stringify([place.item, place.at, place.known]);
  useLayoutEffect(() => {
    const ask = async (): Promise<void> =>
      setExplained([question, (await engine.explain(place))?.answer]);
    const timer = setTimeout(ask, REST);
    return () => clearTimeout(timer);
  }, [question]);
  return explained?.[0] === question ? explained[1] : undefined;
}

export function useWindowEvent<Name extends keyof WindowEventMap>(
  name: Name,
  listener: (event: WindowEventMap[Name]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const relay = (event: WindowEventMap[Name]): void => latest.current(event);
    addEventListener(name, relay);
    return () => removeEventListener(name, relay);
  }, [name]);
}

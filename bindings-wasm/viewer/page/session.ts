// Keeps the place in the address, and the scene up with the place.

import { useCallback, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Operations } from "../../../bindings-js/operations.js";
import type { Explanation } from "../../js/index.js";
import { fragmentOf, type Place, parsePlace } from "../place.js";
import type { Scene, Stage, Whole } from "../scene.js";

export interface Opened {
  name: string;
  /** Set for a journal that was picked, so that an address from another is not applied to it. */
  label: string;
  isFolder: boolean;
  whole: Whole;
  stage: Pick<Stage, "scene" | "explain">;
  /** Only `entry view` can write. */
  write?: (writing: (journal: Operations) => Promise<unknown>) => Promise<void>;
}

export type Go = (place: Place, how?: "push" | "replace") => void;

/** What can wait for a dragged slider to rest does so. Browsers refuse a flood of history changes. */
const REST = 150;

export function usePlace(journal: string): [Place, Go] {
  const read = (): Place => {
    const place = parsePlace(location.hash);
    return place.journal === journal ? place : { ...parsePlace(""), journal };
  };
  const [place, setPlace] = useState(read);
  const waiting = useRef(0);
  useWindowEvent("hashchange", () => {
    clearTimeout(waiting.current);
    setPlace(read());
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
export function useScene(place: Place, opened: Opened): [Scene, Opened] | [] {
  const [shown, show] = useState<[Scene, Opened] | []>([]);
  const state = useRef({ wanted: { place, opened }, isAsking: false }).current;
  const catchUp = async (): Promise<void> => {
    state.isAsking = true;
    for (let asked: typeof state.wanted | undefined; asked !== state.wanted; ) {
      asked = state.wanted;
      show([await asked.opened.stage.scene(asked.place), asked.opened]);
    }
    state.isAsking = false;
  };
  useLayoutEffect(() => {
    state.wanted = { place, opened };
    if (!state.isAsking) void catchUp();
  }, [place, opened]);
  return shown;
}

/** The reasons for the chosen follow-up's status, once the place has stood for a moment. */
export function useExplanation(place: Place, stage: Opened["stage"]): Explanation | undefined {
  const [explained, setExplained] = useState<[string, Explanation | undefined]>();
  const question = JSON.stringify([place.item, place.at, place.known]);
  useLayoutEffect(() => {
    const ask = async (): Promise<void> =>
      setExplained([question, (await stage.explain(place)).answer]);
    const timer = setTimeout(ask, REST);
    return () => clearTimeout(timer);
  }, [question, stage]);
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

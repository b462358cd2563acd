import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Scene } from "../scene.js";
import type { Go, Opened } from "./session.js";
import type { Zone } from "./wording.js";

export interface Viewer extends Opened {
  zone: Zone;
  /** Its place lags behind the controls until the answers have come. */
  scene: Scene;
  go: Go;
}

export const ViewerContext = createContext<Viewer | undefined>(undefined);

export function useViewer(): Viewer {
  return useContext(ViewerContext) as Viewer;
}

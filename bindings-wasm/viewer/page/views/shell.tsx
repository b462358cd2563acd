// The frame around the views: tabs, search, the clocks and the keys.

import { FolderOpen, Keyboard, Search, SunMoon } from "lucide-preact";
import { h, type JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { fragmentOf, type Place, topOf, VIEWS, type View } from "../../place.js";
import { useViewer, ViewerContext } from "../context.js";
import { type Open, type Opened, usePlace, useScene, useWindowEvent } from "../session.js";
import { Zone } from "../wording.js";
import { Clocks } from "./clocks.js";
import { Entries } from "./entries.js";
import { Facts } from "./facts.js";
import { FollowUps } from "./followups.js";
import { onKey, SHORTCUTS } from "./keys.js";
import { Logo } from "./parts.js";
import { Opening, Pickers } from "./welcome.js";

const TABS: Record<View, [string, () => JSX.Element]> = {
  entries: ["Entries", Entries],
  "follow-ups": ["Follow-ups", FollowUps],
  facts: ["Facts", Facts],
};

export function Shell({ opened, open }: { opened: Opened; open: Open }): JSX.Element {
  const [place, go] = usePlace();
  const scene = useScene(place);
  const zone = useMemo(() => new Zone(opened.whole.timezone), [opened]);
  useWindowEvent("keydown", onKey);
  useLayoutEffect(() => {
    document.title = `${opened.name} · entry`;
  }, [opened]);
  // The views are drawn once for each scene, and not again for each move of a control.
  const [viewer, view] = useMemo(
    () => (scene ? [{ ...opened, zone, scene, go }, h(TABS[scene.place.view][1], {})] : []),
    [scene],
  );
  if (!scene) return <Opening progress={{ job: "Opening the journal", done: 9, total: 10 }} />;

  return (
    <ViewerContext.Provider value={viewer}>
      <Header open={open} place={place} />
      <Clocks place={place} />
      <main aria-busy={fragmentOf(scene.place) !== fragmentOf(place)}>{view}</main>
    </ViewerContext.Provider>
  );
}

function switchTheme(): void {
  const { style } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
}

function Header({ open, place }: { open: Open; place: Place }): JSX.Element {
  const { name, go } = useViewer();
  const isFacts = place.view === "facts";
  const prompt = isFacts ? "Keys that start with…" : "Search entries";
  const searching = (q: string): Place => ({
    ...topOf(isFacts ? "facts" : "entries", place),
    in: place.in,
    q,
  });
  return (
    <header>
      <h1 title={name}>
        <Logo /> <span>{name}</span>
      </h1>
      <nav aria-label="Views">
        {VIEWS.map((view) => (
          <a key={view} href={fragmentOf(topOf(view, place))} aria-current={view === place.view}>
            {TABS[view][0]}
          </a>
        ))}
      </nav>
      <label class="search">
        <Search size={15} />
        <input
          type="search"
          aria-label={prompt}
          placeholder={prompt}
          value={place.q}
          onInput={(event) =>
            go(searching(event.currentTarget.value), place.q ? "replace" : "push")
          }
        />
        <kbd>/</kbd>
      </label>
      <div class="tools">
        <button type="button" popovertarget="open" title="Open another journal">
          <FolderOpen size={17} />
        </button>
        <button type="button" popovertarget="keys" title="Keyboard shortcuts">
          <Keyboard size={17} />
        </button>
        <button type="button" onClick={switchTheme} title="Light or dark">
          <SunMoon size={17} />
        </button>
      </div>
      <div id="open" popover="auto">
        <Pickers open={open} />
      </div>
      <dl id="keys" popover="auto">
        {SHORTCUTS.map(({ keys, does }) => (
          <div key={does}>
            <dt>{does}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </header>
  );
}

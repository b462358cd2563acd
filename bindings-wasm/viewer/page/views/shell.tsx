// The frame around the views: tabs, search, the clocks and the keys.

import { FolderOpen, Keyboard, Search, SunMoon } from "lucide-preact";
import { h, type JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { fragmentOf, type Place, parsePlace, topOf, VIEWS, type View } from "../../place.js";
import { useViewer, ViewerContext } from "../context.js";
import { type Opened, usePlace, useScene, useWindowEvent } from "../session.js";
import { Zone } from "../wording.js";
import { Audit } from "./audit.js";
import { Clocks } from "./clocks.js";
import { Entries } from "./entries.js";
import { Facts } from "./facts.js";
import { FollowUps, Review } from "./followups.js";
import { onKey, SHORTCUTS } from "./keys.js";
import { Logo, Opening } from "./parts.js";
import { restoreTheme, switchTheme } from "./theme.js";

const TABS: Record<View, [string, () => JSX.Element]> = {
  entries: ["Entries", Entries],
  "follow-ups": ["Follow-ups", FollowUps],
  facts: ["Facts", Facts],
  review: ["Review", Review],
  audit: ["Audit", Audit],
};

interface Props {
  opened: Opened;
  /** The ways to open another journal, if there are any. */
  pickers?: JSX.Element | undefined;
}

restoreTheme();

export function Shell({ opened, pickers }: Props): JSX.Element {
  const [place, go] = usePlace(opened.label);
  const [scene, shown] = useScene(place, opened);
  const zone = useMemo(() => new Zone(opened.whole.timezone), [opened.whole.timezone]);
  useWindowEvent("keydown", onKey);
  // A link was drawn for the scene. A clock that has been set since must outlast the click.
  useWindowEvent("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>("a[href^='#']");
    if (!link || !scene || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const to = parsePlace(link.hash);
    const keepsClocks = to.at === scene.place.at && to.known === scene.place.known;
    go(keepsClocks ? { ...to, at: place.at, known: place.known } : to);
  });
  useLayoutEffect(() => {
    document.title = `${opened.name} · entry`;
  }, [opened]);
  // The views are drawn once for each scene, and not again for each move of a control.
  const [viewer, view] = useMemo(
    () =>
      scene ? [{ ...(shown ?? opened), zone, scene, go }, h(TABS[scene.place.view][1], {})] : [],
    [scene],
  );
  if (!scene) return <Opening progress={{ job: "Opening the journal", done: 9, total: 10 }} />;

  return (
    <ViewerContext.Provider value={viewer}>
      <Header pickers={pickers} place={place} />
      <Clocks place={place} />
      <main aria-busy={fragmentOf(scene.place) !== fragmentOf(place)}>{view}</main>
    </ViewerContext.Provider>
  );
}

function Header({ pickers, place }: Pick<Props, "pickers"> & { place: Place }): JSX.Element {
  const { name, go, write } = useViewer();
  const isFacts = place.view === "facts";
  const prompt = isFacts ? "Filter the keys" : "Search entries";
  const searching = (q: string): Place => ({
    ...topOf(isFacts ? "facts" : "entries", place),
    // A new search is of all days.
    in: place.q ? place.in : "",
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
        {pickers && (
          <button type="button" popovertarget="open" title="Open another journal">
            <FolderOpen size={17} />
          </button>
        )}
        <button type="button" popovertarget="keys" title="Keyboard shortcuts">
          <Keyboard size={17} />
        </button>
        <button type="button" onClick={switchTheme} title="Light or dark">
          <SunMoon size={17} />
        </button>
      </div>
      <div id="open" popover="auto">
        {pickers}
      </div>
      <dl id="keys" popover="auto">
        {SHORTCUTS.filter(({ writes }) => write || !writes).map(({ keys, does }) => (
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

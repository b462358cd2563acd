// Each shortcut presses something that is on the page.

interface Shortcut {
  keys: string[];
  does: string;
  writes?: boolean;
  /** `which` is the key's place in `keys`. */
  press: (which: number) => void;
}

function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

function clicking(selector: string): Shortcut["press"] {
  return (which) => all(selector)[which]?.click();
}

/** The first key goes down the links from the chosen one, and the second up. */
function stepping(selector: string): Shortcut["press"] {
  return (isBack) => {
    const links = all(selector);
    const focused = links.indexOf(document.activeElement as HTMLElement);
    const from = focused >= 0 ? focused : links.findIndex((link) => link.ariaCurrent === "true");
    const next = links[isBack ? (from < 0 ? links.length : from) - 1 : from + 1];
    next?.focus();
    next?.click();
  };
}

function whenSettled(act: () => void): void {
  requestAnimationFrame(() => (all("main[aria-busy=true]").length > 0 ? whenSettled(act) : act()));
}

const ROWS = "a.row:not(details:not([open]) *)";

/** Past the last row of a list that has more, it fetches them first. */
function stepRow(isBack: number): void {
  const last = all(`${ROWS}[aria-current=true]`)[0]?.closest("li:last-child");
  const more =
    !isBack &&
    last?.closest("ol")?.parentElement?.querySelector<HTMLElement>(":scope > button.more");
  if (!more) {
    stepping(ROWS)(isBack);
    return;
  }
  more.click();
  whenSettled(() => stepping(ROWS)(0));
}

function page(isUp: number): void {
  const [pane] = all(".detail .scroll");
  pane?.scrollBy(0, (isUp ? -0.9 : 0.9) * pane.clientHeight);
}

/** While the page is busy, the button would still be that of the row before. */
function marking(key: string, does: string): Shortcut {
  return {
    keys: [key],
    does,
    writes: true,
    press: clicking(`main[aria-busy=false] [aria-keyshortcuts=${key}]`),
  };
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ["1", "2", "3", "4", "5"], does: "Views", press: clicking("nav a") },
  { keys: ["/"], does: "Search", press: () => all(".search input")[0]?.focus() },
  {
    keys: ["j", "k"],
    does: "Next, previous row",
    press: stepRow,
  },
  { keys: ["PageDown", "PageUp"], does: "Scroll the entry", press: page },
  { keys: ["l", "h"], does: "Later, earlier calendar cell", press: stepping("a.cell") },
  { keys: ["[", "]"], does: "Move “as of”", press: clicking(".clock.at .step") },
  { keys: [",", "."], does: "Move “as known on”", press: clicking(".clock.known .step") },
  { keys: ["n"], does: "Back to now", press: clicking(".present") },
  marking("d", "Done"),
  marking("o", "Still open"),
  marking("x", "Drop"),
  marking("f", "Defer"),
  marking("c", "Confirm a line"),
  { keys: ["?"], does: "These shortcuts", press: clicking("[popovertarget=keys]") },
];

export function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (target.matches("input[type=search], input[type=text]")) {
    const isSearched = event.key === "Enter" && target.matches("[type=search]");
    if (event.key === "Escape" || isSearched) target.blur();
    if (isSearched) {
      whenSettled(() => {
        all(ROWS)[0]?.focus();
        all(ROWS)[0]?.click();
      });
    }
    return;
  }
  // Some keyboards need AltGr, which Windows reports as Ctrl with Alt, for brackets.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
  if (!shortcut) return;
  event.preventDefault();
  // A key that is held must not mark again and again.
  if (shortcut.writes && event.repeat) return;
  shortcut.press(shortcut.keys.indexOf(event.key));
}

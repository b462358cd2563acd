// Each shortcut presses something that is on the page.

interface Shortcut {
  keys: string[];
  does: string;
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

export const SHORTCUTS: Shortcut[] = [
  { keys: ["1", "2", "3"], does: "Entries, follow-ups, facts", press: clicking("nav a") },
  { keys: ["/"], does: "Search", press: () => all(".search input")[0]?.focus() },
  {
    keys: ["j", "k"],
    does: "Next, previous row",
    press: stepping("a.row:not(details:not([open]) *)"),
  },
  { keys: ["l", "h"], does: "Later, earlier calendar cell", press: stepping("a.cell") },
  { keys: ["[", "]"], does: "Move “as of”", press: clicking(".clock.at .step") },
  { keys: [",", "."], does: "Move “as known on”", press: clicking(".clock.known .step") },
  { keys: ["n"], does: "Back to now", press: clicking(".present") },
  { keys: ["?"], does: "These shortcuts", press: clicking("[popovertarget=keys]") },
];

export function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  if (target.matches("input[type=search], input[type=text]")) {
    if (event.key === "Escape" || (event.key === "Enter" && target.matches("[type=search]"))) {
      target.blur();
    }
    return;
  }
  // Some keyboards need AltGr, which Windows reports as Ctrl with Alt, for brackets.
  if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(event.key));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.press(shortcut.keys.indexOf(event.key));
}

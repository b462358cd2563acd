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

function stepThroughRows(step: number): void {
  const rows = all("a.row:not(details:not([open]) *)");
  const focused = rows.indexOf(document.activeElement as HTMLElement);
  const from = focused >= 0 ? focused : rows.findIndex((row) => row.ariaCurrent === "true");
  rows[from + step]?.focus();
  rows[from + step]?.click();
}

export const SHORTCUTS: Shortcut[] = [
  { keys: ["1", "2", "3"], does: "Entries, follow-ups, facts", press: clicking("nav a") },
  { keys: ["/"], does: "Search", press: () => all(".search input")[0]?.focus() },
  { keys: ["j", "k"], does: "Next, previous row", press: (up) => stepThroughRows(up ? -1 : 1) },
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

// Light or dark: the system's, until the reader chooses.

const { style } = document.documentElement;

/** A browser can be set to refuse storage. The choice then lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  withStorage((storage) => style.setProperty("color-scheme", storage.getItem("theme")));
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem("theme", style.colorScheme));
}

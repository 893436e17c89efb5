// Light or dark. It follows the device until someone chooses.

const KEY = "kumite-theme";

function apply(theme: string): void {
  document.documentElement.style.colorScheme = theme;
}

export function restoreTheme(): void {
  try {
    apply(localStorage.getItem(KEY) ?? "");
  } catch {
    // Storage is refused, so there was no choice to remember.
  }
}

export function switchTheme(): void {
  const chosen = document.documentElement.style.colorScheme;
  const theme = (chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches) ? "light" : "dark";
  apply(theme);
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // It lasts for this visit.
  }
}

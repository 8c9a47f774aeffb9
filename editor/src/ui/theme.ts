import { createStore } from "zustand/vanilla";
import { preferences } from "./preferences.ts";

export type Theme = "dark" | "light";

const KEY = "animgraph.theme";

/** Listeners run after the tokens have changed, so they can read the new colours from CSS. */
export const themeStore = createStore<{ readonly theme: Theme }>()(() => ({ theme: "dark" }));

function show(theme: Theme) {
  document.documentElement.dataset.theme = theme;
  themeStore.setState({ theme });
}

export function setTheme(theme: Theme): void {
  preferences.setItem(KEY, theme);
  show(theme);
}

/** Follows the system's theme until the user has chosen one. */
export function installTheme(): void {
  const light = matchMedia("(prefers-color-scheme: light)");
  const follow = () => {
    const chosen = preferences.getItem(KEY);
    if (chosen === "dark" || chosen === "light") show(chosen);
    else show(light.matches ? "light" : "dark");
  };
  light.addEventListener("change", follow);
  follow();
}

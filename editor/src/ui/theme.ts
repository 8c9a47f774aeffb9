import { createStore } from "zustand/vanilla";

export type Theme = "dark" | "light";

/** Listeners run after the tokens have changed, so they can read the new colours from CSS. */
export const themeStore = createStore<{ readonly theme: Theme }>()(() => ({ theme: "dark" }));

export function setTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  themeStore.setState({ theme });
}

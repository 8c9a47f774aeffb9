import { createStore } from "zustand/vanilla";
import { preferences } from "../../ui/preferences.ts";

const HINT_KEY = "animgraph.hint";

export const hintStore = createStore(() => ({ hint: preferences.getItem(HINT_KEY) !== "dismissed" }));

export function showHint(hint: boolean): void {
  preferences.setItem(HINT_KEY, hint ? "shown" : "dismissed");
  hintStore.setState({ hint });
}

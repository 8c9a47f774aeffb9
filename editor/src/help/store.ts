import { createStore } from "zustand/vanilla";
import { preferences } from "../ui/preferences.ts";

const HINT_KEY = "animgraph.hint";

type HelpWindow = "commands" | "shortcuts";

export const helpStore = createStore<{ readonly open: HelpWindow | undefined; readonly hint: boolean }>()(() => ({
  open: undefined,
  hint: preferences.getItem(HINT_KEY) !== "dismissed",
}));

export function toggleHelp(which: HelpWindow): void {
  helpStore.setState(({ open }) => ({ open: open === which ? undefined : which }));
}

export function closeHelp(): void {
  helpStore.setState({ open: undefined });
}

export function showHint(hint: boolean): void {
  preferences.setItem(HINT_KEY, hint ? "shown" : "dismissed");
  helpStore.setState({ hint });
}

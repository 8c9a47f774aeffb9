import { useStore } from "zustand";
import { createStore } from "zustand/vanilla";

/** Something to settle before a file is written. */
export interface Question {
  readonly title: string;
  readonly description: string;
  readonly items?: readonly string[];
  /** What to call Cancel, where that word would not say what happens. */
  readonly cancel?: string;
  /** The last is the primary one. Cancel is always offered. */
  readonly answers: readonly { readonly label: string; readonly run: () => void }[];
}

type DialogName = "recent" | "export" | "gameExport" | "games" | "commands" | "shortcuts" | "findNode";

/** A question lies over the dialog that is open. */
export const dialogStore = createStore<{ readonly open?: DialogName; readonly question?: Question }>(() => ({}));

export function ask(question: Question): void {
  dialogStore.setState({ question });
}

export function showDialog(open: DialogName): void {
  dialogStore.setState({ open });
}

export function closeDialog(): void {
  dialogStore.setState({ open: undefined });
}

/** The props that tie a dialog to its name. */
export function useDialog(name: DialogName) {
  const open = useStore(dialogStore, (state) => state.open === name);
  return { open, onOpenChange: (opens: boolean) => (opens ? showDialog(name) : closeDialog()) };
}

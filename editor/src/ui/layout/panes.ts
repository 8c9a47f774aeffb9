import { createContext } from "react";
import { createStore } from "zustand/vanilla";

/** The places of the page's layout that can be collapsed. */
export type PaneId = "left" | "palette" | "parameters" | "problems" | "right" | "viewport" | "inspector";

export interface PaneHandle {
  readonly expand: () => void;
  readonly toggle: () => void;
  /** Makes it at least this large. */
  readonly growTo: (pixels: number) => void;
  readonly reset: () => void;
}

/** Filled by the page's layout, so that commands can reach it. */
export const panes = new Map<PaneId, PaneHandle>();

export function expandPanes(...ids: PaneId[]): void {
  for (const id of ids) panes.get(id)?.expand();
}

/** The pane around a panel, if it collapses to the panel's title bar. */
export const PaneContext = createContext<{ readonly id: PaneId; readonly collapsed: boolean } | undefined>(undefined);

/** The title of the tab in front, in each pane that has tabs. */
export const frontTabStore = createStore<Partial<Record<PaneId, string>>>()(() => ({}));

export function showTab(pane: PaneId, title: string): void {
  frontTabStore.setState({ [pane]: title });
  expandPanes(pane);
}

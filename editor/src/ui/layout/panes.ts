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

/** The places that hold one panel, or one set of tabs. */
export type PanelId = Exclude<PaneId, "left" | "right"> | "canvas";

export const panelStore = createStore<{
  /** The one that the pointer or the focus was in last. */
  readonly current: PanelId;
  /** The one that fills the page, if any does. */
  readonly maximised: PanelId | undefined;
}>()(() => ({ current: "canvas", maximised: undefined }));

export const MAXIMISE_KEY = "`";

export function toggleMaximised(id = panelStore.getState().current): void {
  panelStore.setState(({ maximised }) => ({ maximised: maximised ? undefined : id }));
}

/** Brings back the whole layout, unless the maximised panel is one of those that are needed. */
export function restorePanels(...needed: (PaneId | PanelId)[]): void {
  const { maximised } = panelStore.getState();
  if (maximised && !needed.includes(maximised)) toggleMaximised();
}

export function togglePane(id: PaneId): void {
  restorePanels();
  panes.get(id)?.toggle();
}

export function resetPanes(): void {
  restorePanels();
  for (const { reset } of panes.values()) reset();
}

export function expandPanes(...ids: PaneId[]): void {
  restorePanels(...ids);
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

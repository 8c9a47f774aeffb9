import { createStore } from "zustand/vanilla";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";

export interface PanAndZoom {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** The pan and zoom that each container was left with. Setting it moves the canvas that is showing. */
export const viewStore = createStore<{ readonly views: ReadonlyMap<NodeId, PanAndZoom> }>(() => ({ views: new Map() }));

/** Undefined forgets the view, so that the container's canvas opens framed. */
export function setView(container: NodeId, view: PanAndZoom | undefined): void {
  const views = new Map(viewStore.getState().views);
  if (view) views.set(container, view);
  else views.delete(container);
  viewStore.setState({ views });
}

documentStore.subscribe(({ openCount }, before) => {
  if (openCount !== before.openCount) viewStore.setState({ views: new Map() });
});

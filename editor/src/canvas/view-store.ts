import { createStore } from "zustand/vanilla";
import type { NodeId } from "../document/model.ts";

export interface PanAndZoom {
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
}

/** The pan and zoom that each container was left with. Setting it moves the canvas that is showing. */
export const viewStore = createStore<{ readonly views: ReadonlyMap<NodeId, PanAndZoom> }>(() => ({ views: new Map() }));

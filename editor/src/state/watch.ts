import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import type { CSSProperties } from "react";
import { createStore } from "zustand/vanilla";
import { poseOutputOf } from "./player/node-preview.ts";
import { perProject } from "./workspace.ts";

/** The number of `--color-watch-N` in watch.css. */
const COLORS = 6;

interface WatchState {
  /** The nodes whose poses show as ghosts, each with its colour's number. */
  readonly nodes: ReadonlyMap<NodeId, number>;
  /** The joint whose clips are listed. */
  readonly joint: string;
}

export const watchStore = perProject((project) => {
  const store = createStore<WatchState>(() => ({ nodes: new Map(), joint: "" }));
  project.onClose(
    project.document.subscribe(({ model }) => {
      const { nodes } = store.getState();
      const kept = [...nodes].filter(([id]) => poseOutputOf(model, id) !== undefined);
      if (kept.length < nodes.size) store.setState({ nodes: new Map(kept) });
    }),
  );
  return store;
});

export const watchStyle = (color: number) => ({ "--watch": `var(--color-watch-${color})` }) as CSSProperties;

/** Watches all the nodes, or none of them if all are watched already. */
export function toggleWatch(ids: readonly NodeId[]): void {
  const nodes = new Map(watchStore().getState().nodes);
  const unwatched = ids.filter((id) => !nodes.has(id));
  if (unwatched.length === 0) for (const id of ids) nodes.delete(id);
  for (const id of unwatched) {
    const uses = Array.from({ length: COLORS }, (_, color) => [...nodes.values()].filter((it) => it === color).length);
    nodes.set(id, uses.indexOf(Math.min(...uses)));
  }
  watchStore().setState({ nodes });
}

import type { CSSProperties } from "react";
import { createStore } from "zustand/vanilla";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { poseOutputOf } from "../player/node-preview.ts";

/** The number of `--color-watch-N` in watch.css. */
const COLORS = 6;

interface WatchState {
  /** The nodes whose poses show as ghosts, each with its colour's number. */
  readonly nodes: ReadonlyMap<NodeId, number>;
  /** The joint whose clips are listed. */
  readonly joint: string;
}

export const watchStore = createStore<WatchState>(() => ({ nodes: new Map(), joint: "" }));

export const watchStyle = (color: number) => ({ "--watch": `var(--color-watch-${color})` }) as CSSProperties;

/** Watches all the nodes, or none of them if all are watched already. */
export function toggleWatch(ids: readonly NodeId[]): void {
  const nodes = new Map(watchStore.getState().nodes);
  const unwatched = ids.filter((id) => !nodes.has(id));
  if (unwatched.length === 0) for (const id of ids) nodes.delete(id);
  for (const id of unwatched) {
    const uses = Array.from({ length: COLORS }, (_, color) => [...nodes.values()].filter((it) => it === color).length);
    nodes.set(id, uses.indexOf(Math.min(...uses)));
  }
  watchStore.setState({ nodes });
}

documentStore.subscribe(({ model, openCount }, before) => {
  const { nodes } = watchStore.getState();
  const kept = [...nodes].filter(([id]) => openCount === before.openCount && poseOutputOf(model, id) !== undefined);
  if (kept.length < nodes.size) watchStore.setState({ nodes: new Map(kept) });
});

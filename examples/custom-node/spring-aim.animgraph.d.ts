// Written by `animgraph types`. Run it again after editing the graph.
// Checksum: b303a480594fe116
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName = never;

export type StatePath = never;

/** The type argument for `loadGraph` or `compile`. */
export interface Names {
  parameters: {
    "aimRight": number;
    "aimUp": number;
  };
  event: EventName;
  state: StatePath;
  curve: never;
  clipSet: never;
  slots: Record<never, never>;
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;

// Written by `animgraph types`. Run it again after editing the graph.
// Checksum: 8e341d91c05c6455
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
  slots: Record<never, never>;
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;

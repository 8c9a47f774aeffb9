// Written by `animgraph types`. Run it again after editing the graph.
// Checksum: a22aaf599386d7b5
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName =
  | "leftStep"
  | "outOfRange"
  | "rightStep";

export type StatePath = never;

/** The type argument for `loadGraph` or `compile`. */
export interface Names {
  parameters: {
    "velocity": readonly [x: number, y: number, z: number];
  };
  event: EventName;
  state: StatePath;
  curve: never;
  clipSet: never;
  slots: Record<never, never>;
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;

// Written by `animgraph types`. Run it again after editing the graph.
// Checksum: d12286671143aa03
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName =
  | "land"
  | "leftStep"
  | "rightStep"
  | "takeOff";

export type StatePath =
  | "Air"
  | "Air/Entry"
  | "Air/Exit"
  | "Air/Fall"
  | "Air/Jump"
  | "Air/Land"
  | "Crouch"
  | "Ground"
  | "Hit";

/** The type argument for `loadGraph` or `compile`. */
export interface Names {
  parameters: {
    "aim": boolean;
    "aimRight": number;
    "aimUp": number;
    "crouch": boolean;
    "grounded": boolean;
    "hit": boolean;
    "jump": boolean;
    "moveX": number;
    "moveY": number;
  };
  event: EventName;
  state: StatePath;
  curve: never;
  clipSet: never;
  slots: Record<never, never>;
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;

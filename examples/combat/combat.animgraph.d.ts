// Written by `animgraph types`. Run it again after editing the graph.
// Checksum: 5ebbfa5db7c6b672
import type { Graph, Instance } from "@animgraph/runtime";

export type EventName =
  | "Charge"
  | "aim"
  | "cancel"
  | "hit"
  | "hold"
  | "leftStep"
  | "raise"
  | "rightStep"
  | "stopLeft"
  | "stopRight"
  | "strike"
  | "warp";

export type StatePath =
  | "Arms/Block"
  | "Arms/Free"
  | "Falls/Fallen"
  | "Falls/Get Up Face Down"
  | "Falls/Get Up Face Up"
  | "Falls/Lie Face Down"
  | "Falls/Lie Face Up"
  | "Falls/Upright"
  | "Moves/Combo"
  | "Moves/Combo/Exit"
  | "Moves/Combo/Slash 1"
  | "Moves/Combo/Slash 2"
  | "Moves/Combo/Slash 3"
  | "Moves/Guard"
  | "Moves/Lunge"
  | "Moves/Roll"
  | "Moves/Run"
  | "Moves/Run/Exit"
  | "Moves/Run/Start"
  | "Moves/Run/Stop Left"
  | "Moves/Run/Stop Right"
  | "Moves/Run/Stride"
  | "Moves/Stagger"
  | "Moves/Turn"
  | "Moves/Turn/Around"
  | "Moves/Turn/Entry"
  | "Moves/Turn/Exit"
  | "Moves/Turn/Left"
  | "Moves/Turn/Right"
  | "Moves/Vault"
  | "Moves/Walk"
  | "Moves/Walk/Steps/Advance"
  | "Moves/Walk/Steps/Entry"
  | "Moves/Walk/Steps/Retreat";

/** The type argument for `loadGraph` or `compile`. */
export interface Names {
  parameters: {
    "attack": boolean;
    "attackSpeed": number;
    "block": boolean;
    "enemy": readonly [x: number, y: number, z: number];
    "facing": readonly [x: number, y: number, z: number];
    "fall": boolean;
    "hurt": boolean;
    "lunge": boolean;
    "mark": readonly [x: number, y: number, z: number];
    "retreat": boolean;
    "roll": boolean;
    "run": boolean;
    "turn": number;
    "vault": boolean;
    "velocity": readonly [x: number, y: number];
    "warp": boolean;
  };
  event: EventName;
  state: StatePath;
  curve:
    | "look"
    | "loose"
    | "trail";
  clipSet:
    | "twoHanded";
  slots: {
    "Special": {
      clip:
        | "Charge";
      mask:
        | "flinch"
        | "upperBody";
      section:
        | "hold"
        | "raise"
        | "strike";
    };
  };
}

export type TypedGraph = Graph<Names>;
export type TypedInstance = Instance<Names>;

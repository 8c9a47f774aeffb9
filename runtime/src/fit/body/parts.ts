import type { Vector3 } from "../../rig/rig.ts";
import type { Side } from "./sides.ts";

export const sides = ["left", "right"] as const satisfies readonly Side[];
export const limbParts = ["shoulder", "upperArm", "lowerArm", "hand", "upperLeg", "lowerLeg", "foot", "toes"] as const;
/** A mitten is one chain that stands for all four fingers. */
export const fingerNames = ["thumb", "index", "middle", "ring", "little", "mitten"] as const;

type LimbPart = (typeof limbParts)[number];
export type Finger = (typeof fingerNames)[number];

/** One side's joints, as indices into the rig's `joints`. */
export type Limbs = { readonly [part in LimbPart]?: number | undefined } & {
  /** From the knuckle outward. */
  readonly fingers: { readonly [finger in Finger]?: readonly number[] };
};

/** The joints that a reading finds. The trunk between them follows from the hierarchy. */
export interface Landmarks {
  readonly left: Limbs;
  readonly right: Limbs;
  readonly hips?: number | undefined;
  readonly head?: number | undefined;
}

/** A limb that the body stands on. */
export interface Leg {
  readonly side: Side;
  /** From the hip or shoulder down to `foot`, without twist joints. */
  readonly joints: readonly number[];
  /** The ankle or paw. */
  readonly foot: number;
  readonly toes?: number | undefined;
}

/** Which joint of a rig is which part of a body, as indices into its `joints`. Any may be missing. */
export interface Parts extends Landmarks {
  readonly root: number | undefined;
  /** From the hips upward. */
  readonly spine: readonly number[];
  readonly neck: readonly number[];
  /** In pairs from front to back, the left one first. */
  readonly legs: readonly Leg[];
}

/** A rig read as a body. With four legs or more, `left` and `right` have the front pair as arms and the last as legs. */
export interface Body extends Parts {
  /** The axis of the file that points up. */
  readonly up: Vector3;
  /** Where it faces, in the axes of the file. */
  readonly forward: Vector3;
  /** What is unclear, in sentences for users. Empty when the reading is sure. */
  readonly doubts: readonly string[];
}

/** Every joint of a side that has a part, with a key that is the same on the other side. */
export function limbJoints(limbs: Limbs): Map<string, number> {
  const parts = limbParts.flatMap((part) => (limbs[part] === undefined ? [] : [[part, limbs[part]] as const]));
  const fingers = fingerNames.flatMap((finger) =>
    (limbs.fingers[finger] ?? []).map((joint, index) => [finger + index, joint] as const),
  );
  return new Map<string, number>([...parts, ...fingers]);
}

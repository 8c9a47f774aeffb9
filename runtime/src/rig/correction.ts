import { multiply, rotate, yawRotation } from "./math.ts";
import type { Quaternion, Transform } from "./rig.ts";

/** What stands a character up in metres, facing +Z. Model matrices and root motion include it; local joints do not. */
export interface Correction {
  readonly scale: number;
  readonly rotation: Quaternion;
}

const standings = {
  "+y": [0, 0, 0, 1],
  "+z": [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
  "-z": [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
} as const;
const yaws = { "+z": 0, "-z": Math.PI, "+x": -Math.PI / 2, "-x": Math.PI / 2 };

/** The turn that brings a file's axes to +Y up and +Z forward. */
export function uprightRotation({ up, facing }: { up: keyof typeof standings; facing: keyof typeof yaws }): Quaternion {
  return multiply(yawRotation(yaws[facing]), standings[up]);
}

export function correctionTransform({ scale, rotation }: Correction): Transform {
  return { t: [0, 0, 0], r: rotation, s: [scale, scale, scale] };
}

export function correctionMatrix({ scale, rotation }: Correction): Float32Array {
  const axes = [rotate(rotation, [scale, 0, 0]), rotate(rotation, [0, scale, 0]), rotate(rotation, [0, 0, scale])];
  return Float32Array.of(...axes.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1);
}

import { field } from "../../format/fields/fields.ts";
import type { Slot, State } from "../../graph/state/state.ts";
import { defineCalculator, valuePort } from "../shared/calculation.ts";

/** Writes a·b, or with a sign of -1, a·b⁻¹. `out` may be either of them. */
export function multiplyRotations(s: State, out: Slot, a: Slot, b: Slot, sign: 1 | -1): void {
  const ax = s[a];
  const ay = s[a + 1]!;
  const az = s[a + 2]!;
  const aw = s[a + 3]!;
  const bx = s[b] * sign;
  const by = s[b + 1]! * sign;
  const bz = s[b + 2]! * sign;
  const bw = s[b + 3]!;
  s[out] = aw * bx + ax * bw + ay * bz - az * by;
  s[out + 1] = aw * by + ay * bw + az * bx - ax * bz;
  s[out + 2] = aw * bz + az * bw + ax * by - ay * bx;
  s[out + 3] = aw * bw - ax * bx - ay * by - az * bz;
}

export const rotationMath2 = defineCalculator({
  name: "Rotation Math2",
  keywords: ["combine rotators", "multiply quaternions"],
  help: "Combines two rotations: y, or its inverse, and then x.",
  functions: {
    Rotate: (s, out, x, y) => multiplyRotations(s, out, x, y, 1),
    "Inverse Rotate": (s, out, x, y) => multiplyRotations(s, out, x, y, -1),
  },
  operand: "rotation",
  defaultValue: field.vector("Default Value", "The quaternion that stands in for the one unwired input.", [0, 0, 0, 1]),
  outputs: valuePort("rotation", "Rotation", "The two together."),
});

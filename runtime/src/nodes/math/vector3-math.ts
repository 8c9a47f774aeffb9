import { field } from "../../format/fields/fields.ts";
import { drawRandom } from "../../graph/state/random.ts";
import type { Slot, State } from "../../graph/state/state.ts";
import { defineCalculator, type Operation, RADIANS, valuePort } from "../shared/calculation.ts";
import { unary } from "./float-math1.ts";
import { binary } from "./float-math2.ts";

const perAxis =
  (operate: Operation): Operation =>
  (s, out, x, y, float) => {
    for (let axis = 0; axis < 3; axis++) operate(s, out + axis, x + axis, y + axis, float);
  };

function dot(s: State, _: Slot, x: Slot, y: Slot, float: Slot): void {
  s[float] = s[x] * s[y] + s[x + 1]! * s[y + 1]! + s[x + 2]! * s[y + 2]!;
}

/** A vector of no length stays so. */
export function normalize(s: State, out: Slot, x: Slot): void {
  const length = Math.sqrt(s[x] * s[x] + s[x + 1]! * s[x + 1]! + s[x + 2]! * s[x + 2]!) || 1;
  for (let axis = 0; axis < 3; axis++) s[out + axis] = s[x + axis]! / length;
}

const outputs = {
  ...valuePort("vector3", "Vector3", "The result, if the function gives a vector. Otherwise zero."),
  ...valuePort("float", "Float", "The result, if the function gives a number. Otherwise 0."),
};

export const vector3Math1 = defineCalculator({
  name: "Vector3 Math1",
  keywords: ["length", "magnitude", "normalize"],
  help: "Applies a function to one vector, or makes a random one.",
  functions: {
    Length(s, out, x, _, float) {
      dot(s, out, x, x, float);
      s[float] = Math.sqrt(s[float]);
    },
    "Square Length": dot,
    Normalize: normalize,
    Zero() {},
    Floor: perAxis(unary.Floor),
    Ceil: perAxis(unary.Ceil),
    Abs: perAxis(unary.Absolute),
    "Random Vector [0..1]": perAxis(drawRandom),
    "Random Vector [-1..1]": perAxis((s, out) => {
      drawRandom(s, out);
      s[out] = 2 * s[out] - 1;
    }),
    // An even height and an even heading cover a sphere evenly.
    "Random Direction"(s, out) {
      drawRandom(s, out);
      const height = (s[out + 1] = 2 * s[out] - 1);
      const radius = Math.sqrt(1 - height * height);
      drawRandom(s, out);
      s[out + 2] = radius * Math.sin(2 * Math.PI * s[out]);
      s[out] = radius * Math.cos(2 * Math.PI * s[out]);
    },
    Negate: perAxis(unary.Negate),
  },
  operand: "vector3",
  runsUnwired: true,
  outputs,
});

export const vector3Math2 = defineCalculator({
  name: "Vector3 Math2",
  keywords: ["dot product", "cross product", "add vectors"],
  help: "Combines two vectors. Multiply and Divide work on each component.",
  functions: {
    "Dot Product": dot,
    "Cross Product"(s, out, x, y) {
      for (let axis = 0; axis < 3; axis++) {
        const next = (axis + 1) % 3;
        const last = (axis + 2) % 3;
        s[out + axis] = s[x + next]! * s[y + last]! - s[x + last]! * s[y + next]!;
      }
    },
    Add: perAxis(binary.Add),
    Subtract: perAxis(binary.Subtract),
    Multiply: perAxis(binary.Multiply),
    Divide: perAxis(binary.Divide),
    "Angle Degrees"(s, out, x, y, float) {
      dot(s, out, x, x, float);
      const first = s[float];
      dot(s, out, y, y, float);
      const lengths = Math.sqrt(first * s[float]) || 1;
      dot(s, out, x, y, float);
      s[float] = Math.acos(Math.max(-1, Math.min(1, s[float] / lengths))) / RADIANS;
    },
  },
  operand: "vector3",
  defaultValue: field.vector("Default Value", "Stands in for the one input that is unwired.", [0, 0, 0]),
  outputs,
});

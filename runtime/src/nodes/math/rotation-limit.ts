import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { EPSILON } from "../../graph/state/state.ts";
import { calculate, RADIANS, valuePort } from "../shared/calculation.ts";
import { multiplyRotations } from "./rotation-math2.ts";

/** A limit on an angle is a bound on one component of a quaternion. */
const boundsOf = (degrees: readonly number[]) =>
  Float64Array.from(degrees, (angle) => Math.sin((Math.max(-180, Math.min(180, angle)) * RADIANS) / 2));

export const rotationLimit = defineNode({
  type: "rotation-limit",
  name: "Rotation Limit",
  tab: "Math",
  keywords: ["clamp angle", "constraint"],
  help: "Keeps a rotation's twist about one axis, and its swing about the other two, within limits.",
  attributes: {
    twistAxis: field.choice("Twist Axis", "The axis that it twists about.", "z", { x: "X", y: "Y", z: "Z" }),
    minAngles: field.vector("Min Angles", "The least turn about X, Y and Z, from -180.", [-180, -180, -180], "°"),
    maxAngles: field.vector("Max Angles", "The most turn about X, Y and Z, up to 180.", [180, 180, 180], "°"),
  },
  ports: {
    inputs: valuePort("rotation", "Input Rotation", "The rotation to limit."),
    outputs: valuePort("rotation", "Rotation", "The same, held within the limits."),
  },
  build(node) {
    const axis = "xyz".indexOf(node.attributes.twistAxis);
    const [least, most] = [boundsOf(node.attributes.minAngles), boundsOf(node.attributes.maxAngles)];
    const from = node.input("inputRotation");
    const out = node.output("rotation");
    const twist = node.slot(0, 0, 0, 1);
    return calculate(node, (s) => {
      const sign = s[from + 3]! < 0 ? -1 : 1;
      const along = sign * s[from + axis]!;
      const square = along * along + s[from + 3]! * s[from + 3]!;
      const turn = square < EPSILON ? 0 : Math.max(least[axis]!, Math.min(most[axis]!, along / Math.sqrt(square)));
      s[twist + axis] = turn;
      s[twist + 3] = Math.sqrt(1 - turn * turn);
      multiplyRotations(s, out, from, twist, -1);
      let rest = 1;
      for (let part = 0; part < 3; part++) {
        s[out + part] = part === axis ? 0 : Math.max(least[part]!, Math.min(most[part]!, sign * s[out + part]!));
        rest -= s[out + part]! * s[out + part]!;
      }
      s[out + 3] = Math.sqrt(Math.max(0, rest));
      multiplyRotations(s, out, out, twist, 1);
    });
  },
});

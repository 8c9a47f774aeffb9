import { defineNode } from "../../graph/node/definition.ts";
import { EPSILON, type Slot } from "../../graph/state/state.ts";
import { calculate, labelChoice, RADIANS, valuePort } from "../shared/calculation.ts";
import { multiplyRotations } from "./rotation-math2.ts";
import { normalize } from "./vector3-math.ts";

const modes = ["Euler", "Axis Angle"];
const whole = valuePort("rotation", "Rotation", "The rotation as a quaternion.");
const partsOf = (mode: string) =>
  mode === "euler"
    ? {
        ...valuePort("float", "pitch", "Degrees about X, which apply first."),
        ...valuePort("float", "yaw", "Degrees about Y."),
        ...valuePort("float", "roll", "Degrees about Z, which apply last."),
      }
    : {
        ...valuePort("vector3", "axis", "What it turns about."),
        ...valuePort("float", "angle", "Degrees about the axis."),
      };

export const rotationCompose = defineNode({
  type: "rotation-compose",
  name: "Rotation Compose",
  tab: "Math",
  keywords: ["make rotator", "Euler to quaternion"],
  help: "Makes a rotation from three angles, or from an axis and an angle.",
  subtitle: "{composeMode}",
  attributes: { composeMode: labelChoice("Compose Mode", "Which inputs it has.", modes) },
  ports: ({ attributes }) => ({ inputs: partsOf(attributes.composeMode), outputs: whole }),
  build(node) {
    const parts = Object.keys(node.ports.inputs).map((id) => node.input(id));
    const [axis, angle] = parts as [Slot, Slot];
    const out = node.output("rotation");
    const turn = node.slot(0, 0, 0, 1);
    if (node.attributes.composeMode === "euler") {
      return calculate(node, (s) => {
        s[out] = s[out + 1] = s[out + 2] = 0;
        s[out + 3] = 1;
        for (let part = 0; part < 3; part++) {
          s[turn + part] = Math.sin((s[parts[part]!] * RADIANS) / 2);
          s[turn + 3] = Math.cos((s[parts[part]!] * RADIANS) / 2);
          multiplyRotations(s, out, turn, out, 1);
          s[turn + part] = 0;
        }
      });
    }
    return calculate(node, (s) => {
      normalize(s, out, axis);
      const half = s[out] || s[out + 1] || s[out + 2] ? (s[angle] * RADIANS) / 2 : 0;
      for (let part = 0; part < 3; part++) s[out + part]! *= Math.sin(half);
      s[out + 3] = Math.cos(half);
    });
  },
});

export const rotationDecompose = defineNode({
  type: "rotation-decompose",
  name: "Rotation Decompose",
  tab: "Math",
  keywords: ["break rotator", "quaternion to Euler"],
  help: "Splits a rotation into three angles, or into an axis and an angle.",
  subtitle: "{decomposeMode}",
  attributes: { decomposeMode: labelChoice("Decompose Mode", "Which outputs it has.", modes) },
  ports: ({ attributes }) => ({ inputs: whole, outputs: partsOf(attributes.decomposeMode) }),
  build(node) {
    const from = node.input("rotation");
    const parts = Object.keys(node.ports.outputs).map((id) => node.output(id));
    const [pitch, yaw, roll] = parts as [Slot, Slot, Slot];
    const [axis, angle] = parts as [Slot, Slot];
    const isEuler = node.attributes.decomposeMode === "euler";
    return calculate(node, (s) => {
      const x = s[from];
      const y = s[from + 1]!;
      const z = s[from + 2]!;
      const w = s[from + 3]!;
      if (isEuler) {
        const rollSine = 2 * (w * z + x * y);
        const rollCosine = w * w + x * x - y * y - z * z;
        const yawCosine = Math.sqrt(rollSine * rollSine + rollCosine * rollCosine);
        // At a yaw of ±90°, pitch and roll turn about one axis, and pitch takes it all.
        const side = yawCosine < EPSILON ? -1 : 1;
        s[pitch] = Math.atan2(2 * (w * x + side * y * z), w * w - x * x + side * (z * z - y * y)) / RADIANS;
        s[yaw] = Math.atan2(2 * (w * y - x * z), yawCosine) / RADIANS;
        s[roll] = side < 0 ? 0 : Math.atan2(rollSine, rollCosine) / RADIANS;
      } else {
        const sine = Math.sqrt(x * x + y * y + z * z);
        normalize(s, axis, from);
        if (sine === 0) s[axis + 1] = 1;
        s[angle] = (2 * Math.atan2(sine, w)) / RADIANS;
      }
    });
  },
});

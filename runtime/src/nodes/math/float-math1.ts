import { drawRandom } from "../../graph/state/random.ts";
import { EPSILON } from "../../graph/state/state.ts";
import { defineCalculator, type Operation, RADIANS, valuePort } from "../shared/calculation.ts";

export const unary = {
  Sine: (s, out, x) => void (s[out] = Math.sin(s[x])),
  Cosine: (s, out, x) => void (s[out] = Math.cos(s[x])),
  Tan: (s, out, x) => void (s[out] = Math.tan(s[x])),
  Square: (s, out, x) => void (s[out] = s[x] * s[x]),
  "Square Root": (s, out, x) => void (s[out] = s[x] > EPSILON ? Math.sqrt(s[x]) : 0),
  Absolute: (s, out, x) => void (s[out] = Math.abs(s[x])),
  Floor: (s, out, x) => void (s[out] = Math.floor(s[x])),
  Ceil: (s, out, x) => void (s[out] = Math.ceil(s[x])),
  "One Over X": (s, out, x) => void (s[out] = Math.abs(s[x]) > EPSILON ? 1 / s[x] : 0),
  "Inverse Square Root": (s, out, x) => void (s[out] = s[x] > EPSILON ? 1 / Math.sqrt(s[x]) : 0),
  "Natural Log": (s, out, x) => void (s[out] = s[x] > EPSILON ? Math.log(s[x]) : 0),
  "Log Base 10": (s, out, x) => void (s[out] = s[x] > EPSILON ? Math.log10(s[x]) : 0),
  Exponent: (s, out, x) => void (s[out] = Math.exp(s[x])),
  Fraction: (s, out, x) => void (s[out] = s[x] % 1),
  Sign: (s, out, x) => void (s[out] = Math.sign(s[x])),
  "Is Positive": (s, out, x) => void (s[out] = s[x] < 0 ? 0 : 1),
  "Is Negative": (s, out, x) => void (s[out] = s[x] < 0 ? 1 : 0),
  "Is Near Zero": (s, out, x) => void (s[out] = Math.abs(s[x]) < EPSILON ? 1 : 0),
  "Random Float"(s, out, x) {
    drawRandom(s, out);
    s[out] *= s[x];
  },
  "Radians to Degrees": (s, out, x) => void (s[out] = s[x] / RADIANS),
  "Degrees to Radians": (s, out, x) => void (s[out] = s[x] * RADIANS),
  "Smooth Step [0..1]": (s, out, x) => void (s[out] = (1 - Math.cos(Math.PI * Math.max(0, Math.min(1, s[x])))) / 2),
  "Arc Cosine": (s, out, x) => void (s[out] = Math.acos(Math.max(-1, Math.min(1, s[x])))),
  "Arc Sine": (s, out, x) => void (s[out] = Math.asin(Math.max(-1, Math.min(1, s[x])))),
  "Arc Tan": (s, out, x) => void (s[out] = Math.atan(s[x])),
  Negate: (s, out, x) => void (s[out] = -s[x]),
} satisfies Record<string, Operation>;

export const floatMath1 = defineCalculator({
  name: "Float Math1",
  keywords: ["abs", "sine", "cosine", "square root", "negate"],
  help: "Applies a function to one number. Angles are in radians.",
  canDisable: true,
  bypass: "x",
  functions: unary,
  operand: "float",
  outputs: valuePort("float", "Result", "The function's value, or 0 where it has none."),
});

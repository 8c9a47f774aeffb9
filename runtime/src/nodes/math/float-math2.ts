import { field } from "../../format/fields/fields.ts";
import { drawRandom } from "../../graph/state/random.ts";
import { EPSILON } from "../../graph/state/state.ts";
import { defineCalculator, type Operation, valuePort } from "../shared/calculation.ts";

export const binary = {
  Add: (s, out, x, y) => void (s[out] = s[x] + s[y]),
  Subtract: (s, out, x, y) => void (s[out] = s[x] - s[y]),
  Multiply: (s, out, x, y) => void (s[out] = s[x] * s[y]),
  Divide: (s, out, x, y) => void (s[out] = Math.abs(s[y]) > EPSILON ? s[x] / s[y] : 0),
  Average: (s, out, x, y) => void (s[out] = (s[x] + s[y]) / 2),
  "Random Float"(s, out, x, y) {
    drawRandom(s, out);
    s[out] = s[x] + s[out] * (s[y] - s[x]);
  },
  Mod: (s, out, x, y) => void (s[out] = Math.abs(s[y]) > EPSILON ? s[x] % s[y] : 0),
  Minimum: (s, out, x, y) => void (s[out] = Math.min(s[x], s[y])),
  Maximum: (s, out, x, y) => void (s[out] = Math.max(s[x], s[y])),
  Power: (s, out, x, y) => void (s[out] = Math.abs(s[x]) > EPSILON || s[y] >= 0 ? s[x] ** s[y] : 0),
} satisfies Record<string, Operation>;

export const floatMath2 = defineCalculator({
  name: "Float Math2",
  keywords: ["add", "subtract", "multiply", "divide", "min", "max"],
  help: "Combines two numbers.",
  functions: binary,
  operand: "float",
  defaultValue: field.number("Default Value", "Stands in for the one input that is unwired.", 0),
  outputs: valuePort("float", "Result", "The function's value, or 0 where it has none."),
});

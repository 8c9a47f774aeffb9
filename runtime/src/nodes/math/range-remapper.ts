import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { EPSILON } from "../../graph/state/state.ts";
import { calculate, valuePort } from "../shared/calculation.ts";

export const rangeRemapper = defineNode({
  type: "range-remapper",
  name: "Range Remapper",
  tab: "Math",
  keywords: ["map range", "remap", "inverse lerp"],
  help: "Holds a number within one range, and maps it onto another.",
  subtitle: "{inputMin}…{inputMax} → {outputMin}…{outputMax}",
  canDisable: true,
  bypass: "x",
  attributes: {
    inputMin: field.number("Input Min", "At or below this, the result is Output Min.", 0),
    inputMax: field.number("Input Max", "At or above this, the result is Output Max.", 1),
    outputMin: field.number("Output Min", "The result at Input Min.", 0),
    outputMax: field.number("Output Max", "The result at Input Max. Put it below Output Min to invert.", 1),
  },
  ports: {
    inputs: valuePort("float", "x", "The number to map."),
    outputs: valuePort("float", "Result", "Its place in the output range."),
  },
  build(node) {
    const { inputMin, inputMax, outputMin, outputMax } = node.attributes;
    const span = inputMax - inputMin;
    if (span < -EPSILON)
      node.warn(
        "invalid-value",
        ["inputMax"],
        "This is below Input Min, so the result is always Output Max. Swap them.",
      );
    const x = node.input("x");
    const out = node.output("result");
    return calculate(node, (s) => {
      const share = Math.abs(span) > EPSILON ? (Math.min(inputMax, Math.max(inputMin, s[x])) - inputMin) / span : 0;
      s[out] = outputMin + share * (outputMax - outputMin);
    });
  },
});

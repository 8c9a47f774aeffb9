import { defineNode } from "../../graph/node/definition.ts";
import { calculate, valuePort } from "../shared/calculation.ts";

/** Compose and Decompose, for vectors of 2, 3 and 4 numbers. */
export const vectorParts = ([2, 3, 4] as const).flatMap((size) => {
  const axes = ["x", "y", "z", "w"].slice(0, size);
  const parts = Object.fromEntries(axes.flatMap((axis) => Object.entries(valuePort("float", axis, "One component."))));
  const whole = valuePort(`vector${size}`, "Vector", "All the components together.");
  return [
    defineNode({
      type: `vector${size}-compose`,
      name: `Vector${size} Compose`,
      tab: "Math",
      keywords: ["make vector", "combine", "join"],
      help: "Makes a vector from its components.",
      attributes: {},
      ports: { inputs: parts, outputs: whole },
      build(node) {
        const from = axes.map((axis) => node.input(axis));
        const out = node.output("vector");
        return calculate(node, (s) => {
          for (let part = 0; part < size; part++) s[out + part] = s[from[part]!];
        });
      },
    }),
    defineNode({
      type: `vector${size}-decompose`,
      name: `Vector${size} Decompose`,
      tab: "Math",
      keywords: ["break vector", "split", "separate"],
      help: "Splits a vector into its components.",
      attributes: {},
      ports: { inputs: whole, outputs: parts },
      build(node) {
        for (const [part, axis] of axes.entries()) node.outputSlot(axis, node.input("vector") + part);
        return {};
      },
    }),
  ];
});

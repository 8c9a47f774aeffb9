import { defineNode } from "../../graph/node/definition.ts";
import { calculate, valuePort } from "../shared/calculation.ts";

export const directionToWeight = defineNode({
  type: "direction-to-weight",
  name: "Direction To Weight",
  tab: "Math",
  keywords: ["calculate direction", "heading", "angle"],
  help: "Turns a direction into its share of a full circle. For movement on the ground, give it X and Z.",
  attributes: {},
  ports: {
    inputs: {
      ...valuePort("float", "Direction X", "+X gives 0, and -X gives 0.5."),
      ...valuePort("float", "Direction Y", "+Y gives 0.25, and -Y gives 0.75."),
    },
    outputs: valuePort("float", "Weight", "From 0 up to 1. It is 0 unless both inputs are wired."),
  },
  build(node) {
    if (!node.isWired("directionX") || !node.isWired("directionY")) return {};
    const [x, y, out] = [node.input("directionX"), node.input("directionY"), node.output("weight")];
    // Adding 0 turns -0 into 0, which would otherwise point a zero vector backward.
    return calculate(node, (s) => void (s[out] = (Math.atan2(s[y], s[x] + 0) / (2 * Math.PI) + 1) % 1));
  },
});

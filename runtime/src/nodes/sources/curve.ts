import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";

export const curve = defineNode({
  type: "curve",
  name: "Curve",
  tab: "Sources",
  keywords: ["animation curve", "get curve value", "float track", "ik weight"],
  help: "Reads one of the clips' curves, blended as the pose is. Controllers get this update's value, and logic that of the update before.",
  subtitle: "{curve}",
  attributes: { curve: field.text("Curve", "The name that the clips give it.") },
  ports: {
    inputs: {},
    outputs: {
      value: { type: "float", label: "Value", help: "0 while no clip with that curve shows.", isBorrowed: true },
    },
  },
  build(node) {
    node.outputSlot("value", node.curve(node.attributes.curve, ["curve"]));
    // The value changes after logic. Having a pose step makes the nodes that it feeds read it again in pose work.
    return { pose() {} };
  },
});

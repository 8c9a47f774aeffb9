import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";

export const floatConstant = defineNode({
  type: "float-constant",
  name: "Float Constant",
  tab: "Sources",
  keywords: ["number", "value", "literal"],
  help: "A fixed number.",
  attributes: { constantValue: field.number("Constant Value", "The number that it gives.", 0, { step: 0.05 }) },
  ports: { inputs: {}, outputs: { output: { type: "float", label: "Output", help: "The constant value." } } },
  build(node) {
    node.outputSlot("output", node.slot(node.attributes.constantValue));
    return {};
  },
});

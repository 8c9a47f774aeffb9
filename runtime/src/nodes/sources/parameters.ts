import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";

export const parameters = defineNode({
  type: "parameters",
  name: "Parameters",
  tab: "Sources",
  keywords: ["variable", "get variable", "input"],
  help: "The values that the game sets, one output each.",
  attributes: {
    mask: field.list(
      "Mask",
      "The parameters to show. Empty shows all.",
      field.reference("Parameter", "A parameter to show.", "parameter"),
    ),
  },
  ports({ parameters: all, attributes: { mask } }) {
    const shown = [...all].filter(([name]) => mask.length === 0 || mask.includes(name));
    const outputs = shown.map(
      ([name, { type }]) => [name, { type, label: name, help: "The parameter's value.", isBorrowed: true }] as const,
    );
    return { inputs: {}, outputs: Object.fromEntries(outputs) };
  },
  build(node) {
    for (const name of Object.keys(node.ports.outputs)) node.outputSlot(name, node.parameter(name));
    return {};
  },
});

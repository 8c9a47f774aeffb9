import { defineNode } from "../../graph/definition.ts";

export const parameters = defineNode({
  type: "parameters",
  name: "Parameters",
  tab: "Sources",
  help: "The values that the game sets, one output each.",
  attributes: {},
  ports: (context) => ({
    inputs: {},
    outputs: Object.fromEntries(
      [...context.parameters].map(([name, { type }]) => [name, { type, label: name, help: "The parameter's value." }]),
    ),
  }),
  build(node) {
    for (const name of Object.keys(node.ports.outputs)) node.outputSlot(name, node.parameter(name));
    return {};
  },
});

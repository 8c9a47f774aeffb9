import { parameterType } from "../../format/document-fields.ts";
import { field } from "../../format/fields/fields.ts";
import { valueTypeOf } from "../../format/ports.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { layerInput, poseOutput } from "../shared/ports.ts";

const passed = field.record("Parameter", "A parameter of the other graph that gets a port here.", {
  name: field.required(field.text("Name", "Its name in the other graph.")),
  type: parameterType,
});

export const reference = defineNode({
  type: "reference",
  name: "Reference",
  tab: "Sources",
  keywords: ["linked anim graph", "subgraph", "include"],
  help: "Plays another graph file. Its parameters take the values of this graph's with the same name and type.",
  canBeState: true,
  canDisable: true,
  bypass: "pose",
  attributes: {
    animGraph: field.reference("Anim Graph", "The graph's file, relative to this one.", "graph"),
    parameterMask: field.list("Parameter Mask", "The parameters to set through ports, in place of by name.", passed),
  },
  ports: ({ attributes }) => ({
    inputs: {
      ...layerInput,
      ...Object.fromEntries(
        attributes.parameterMask.map(({ name, type }) => [
          name,
          { type: valueTypeOf(type), label: name, help: "While unwired, it keeps its default." },
        ]),
      ),
    },
    outputs: poseOutput("The other graph's pose."),
  }),
  build(node) {
    const { animGraph, parameterMask } = node.attributes;
    if (animGraph === "") {
      node.warn("missing-file", ["animGraph"], "With no graph it gives the bind pose. Choose a graph file.");
      return {};
    }
    const ports = parameterMask.map(({ name, type }) => ({
      name,
      type: valueTypeOf(type),
      slot: node.isWired(name) ? node.input(name) : undefined,
    }));
    return node.reference(animGraph, ports);
  },
});

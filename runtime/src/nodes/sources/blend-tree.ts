import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";

export const blendTree = defineNode({
  type: "blend-tree",
  name: "Blend Tree",
  tab: "Sources",
  keywords: ["subgraph", "nested graph"],
  help: "Holds nodes that are wired into one pose.",
  container: "blend-tree",
  canDisable: true,
  canBeState: true,
  attributes: {},
  ports: { inputs: {}, outputs: poseOutput("What is wired to the Final Output inside.") },
  build: (node) => node.blendTree(),
});

import type { NodeType } from "../../format/node-type.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";

type Junction = Required<Pick<NodeType, "type" | "name" | "junction" | "keywords" | "help">>;

/** States with no pose of their own: their machine has them show another state's. */
function defineJunction(junction: Junction) {
  return defineNode({
    ...junction,
    tab: "Sources",
    canBeState: true,
    attributes: {},
    ports: { inputs: {}, outputs: poseOutput("The pose of the state that led here.") },
    build: () => ({}),
  });
}

export const entry = defineJunction({
  type: "entry",
  name: "Entry",
  junction: "entry",
  keywords: ["start", "entry conduit"],
  help: "Lets a nested machine choose its first state by conditions.",
});
export const exitNode = defineJunction({
  type: "exit-node",
  name: "Exit Node",
  junction: "exit",
  keywords: ["end", "leave"],
  help: "Tells the machine around this one that it may move on.",
});
export const hub = defineJunction({
  type: "hub",
  name: "Hub",
  junction: "hub",
  keywords: ["conduit", "state alias"],
  help: "A junction, so that many states can share the transitions out of it.",
});

import type { NodeType } from "../../format/node-type.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";

/** States with no pose of their own: their machine has them show another state's. */
function defineJunction(type: string, name: string, junction: NonNullable<NodeType["junction"]>, help: string) {
  return defineNode({
    type,
    name,
    help,
    junction,
    tab: "Sources",
    canBeState: true,
    attributes: {},
    ports: { inputs: {}, outputs: poseOutput("The pose of the state that led here.") },
    build: () => ({}),
  });
}

export const entry = defineJunction(
  "entry",
  "Entry",
  "entry",
  "Lets a nested machine choose its first state by conditions.",
);
export const exitNode = defineJunction(
  "exit-node",
  "Exit Node",
  "exit",
  "Tells the machine around this one that it may move on.",
);
export const hub = defineJunction(
  "hub",
  "Hub",
  "hub",
  "A junction, so that many states can share the transitions out of it.",
);

import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";

export const bindPose = defineNode({
  type: "bind-pose",
  name: "Bind Pose",
  tab: "Sources",
  keywords: ["reference pose", "ref pose", "rest pose", "T-pose"],
  help: "The character's rest pose, as its file has it.",
  canBeState: true,
  attributes: {},
  ports: { inputs: {}, outputs: poseOutput("The rest pose.") },
  build(node) {
    node.poseOutput({ buffer: node.poses.bind });
    return {};
  },
});

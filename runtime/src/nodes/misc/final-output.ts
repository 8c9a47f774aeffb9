import { defineNode } from "../../graph/node/definition.ts";
import { poseInput } from "../shared/ports.ts";

export const finalOutput = defineNode({
  type: "final-output",
  name: "Final Output",
  tab: "Misc",
  keywords: ["output pose", "result"],
  help: "The result of its blend tree. Every tree has exactly one.",
  isResult: true,
  attributes: {},
  ports: {
    inputs: { pose: poseInput("Input Pose", "The tree's pose, with its timing, events and root motion.") },
    outputs: {},
  },
  // The tree hands its request straight to whatever is wired here, so there is no work left.
  build: () => ({}),
});

import { defineNode } from "../../graph/node/definition.ts";
import { eventFilterMode, extractionMode, syncMode } from "../../format/fields/sync-fields.ts";
import { mask, rotationSpace, weightInput } from "../shared/blend-fields.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildTwoPoseBlend } from "../shared/two-pose-blend.ts";

export const blendTwoAdditive = defineNode({
  type: "blend-two-additive",
  name: "Blend Two Additive",
  tab: "Blending",
  keywords: ["apply additive", "additive layer", "add"],
  help: "Adds an additive pose on top of a base pose.",
  canDisable: true,
  attributes: {
    syncMode,
    eventFilterMode: { ...eventFilterMode, default: "both-nodes" as const },
    extractionMode,
    mask,
    rotationSpace,
  },
  ports: {
    inputs: {
      pose1: poseInput("Pose 1", "The base pose. It leads the timing."),
      pose2: poseInput("Pose 2", "What to add: an additive clip, or the output of Pose Subtract."),
      weight: weightInput("How much of Pose 2 to add, from 0 to 1."),
    },
    outputs: poseOutput("Pose 1 + Pose 2 × Weight."),
  },
  build: (node) => buildTwoPoseBlend(node, node.attributes, "add"),
});

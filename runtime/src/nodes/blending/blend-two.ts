import { defineNode } from "../../graph/node/definition.ts";
import { eventFilterMode, extractionMode, syncMode } from "../../format/fields/sync-fields.ts";
import { mask, rotationSpace, weightInput } from "../shared/blend-fields.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildTwoPoseBlend } from "../shared/two-pose-blend.ts";

export const blendTwo = defineNode({
  type: "blend-two",
  name: "Blend Two",
  tab: "Blending",
  keywords: ["lerp", "layer", "mix", "crossfade", "layered blend per bone", "override layer"],
  help: "Mixes two poses by a weight.",
  canDisable: true,
  attributes: { syncMode, eventFilterMode, extractionMode, mask, rotationSpace },
  ports: {
    inputs: {
      pose1: poseInput("Pose 1", "The pose at weight 0. It leads the timing."),
      pose2: poseInput("Pose 2", "The pose at weight 1."),
      weight: weightInput("How much of Pose 2 to show, from 0 to 1."),
    },
    outputs: poseOutput("The mix."),
  },
  build: (node) => buildTwoPoseBlend(node, node.attributes, "mix"),
});

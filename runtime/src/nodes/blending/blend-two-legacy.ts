import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { eventFilterMode, extractionMode, syncMode } from "../../format/fields/sync-fields.ts";
import { mask, weightInput } from "../shared/blend-fields.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { buildTwoPoseBlend } from "../shared/two-pose-blend.ts";

export const blendTwoLegacy = defineNode({
  type: "blend-two-legacy",
  name: "Blend Two (Legacy)",
  tab: "Blending",
  keywords: ["mix", "crossfade"],
  help: "Mixes two full poses, or adds to the first how the second differs from the bind pose.",
  canDisable: true,
  attributes: {
    additiveBlend: field.boolean("Additive Blend", "Adds Pose 2 less the bind pose, in place of mixing.", false),
    syncMode,
    eventFilterMode,
    extractionMode,
    mask,
  },
  ports: {
    inputs: {
      pose1: poseInput("Pose 1", "The base pose. It leads the timing."),
      pose2: poseInput("Pose 2", "A full pose, even for an additive blend."),
      weight: weightInput("How much of Pose 2 to show, from 0 to 1."),
    },
    outputs: poseOutput("The result."),
  },
  build: (node) => buildTwoPoseBlend(node, node.attributes, node.attributes.additiveBlend ? "add-from-bind" : "mix"),
});

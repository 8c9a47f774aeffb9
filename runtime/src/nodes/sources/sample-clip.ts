import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { ClipMix } from "../shared/clip-mix.ts";
import { poseOutput } from "../shared/ports.ts";
import { buildSampler, samplerAttributes, samplerInputs, samplerTriggers } from "../shared/sampler.ts";

export const sampleClip = defineNode({
  type: "sample-clip",
  name: "Sample Clip",
  tab: "Sources",
  keywords: ["animation player", "clip player", "sequence player"],
  help: "Plays a clip that a trigger can start, and raises triggers as it starts and finishes.",
  canDisable: true,
  attributes: { clip: field.reference("Clip", "The clip to play.", "clip"), ...samplerAttributes },
  ports: { inputs: samplerInputs, outputs: { ...poseOutput("The clip's pose.", "Pose"), ...samplerTriggers } },
  build(node) {
    const { clip, rootMotionAmount } = node.attributes;
    if (clip === "") node.warn("no-clips", ["clip"], "With no clip it gives the bind pose. Choose a clip.");
    const player = clip === "" ? undefined : node.clip(clip, ["clip"]);
    if (!player) return {};
    return buildSampler(node, new ClipMix(node, [{ player, listed: 0, speed: 1, synced: true }]), rootMotionAmount);
  },
});

import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { ClipMix } from "../shared/clip-mix.ts";
import { poseOutput } from "../shared/ports.ts";
import { buildSampler, samplerAttributes, samplerInputs, samplerTriggers } from "../shared/sampler.ts";
import { LineWeights } from "./space/line-weights.ts";
import { describeSamples, positionRange, readSamples, sampleClipField, sampleFields } from "./space/samples.ts";

const sample = field.record("Clip", "A clip with its place on the line.", {
  clip: sampleClipField,
  position: field.number("Position", "The value of Lerp at which it plays alone.", 0, positionRange),
  ...sampleFields,
});

export const sampleBlendspace1d = defineNode({
  type: "sample-blendspace-1d",
  name: "Sample Blendspace 1D",
  tab: "Blending",
  keywords: ["blendspace player", "1D blend tree"],
  help: "Mixes the two clips that a value lies between, in step with each other.",
  canDisable: true,
  axes: [{ input: "lerp", position: "position" }],
  attributes: {
    clips: field.list("Clips", "The clips, each at a position, in any order.", sample),
    ...samplerAttributes,
  },
  ports: {
    inputs: {
      ...samplerInputs,
      lerp: { type: "float", label: "Lerp", help: "Where to play, in the units of Position." },
    },
    outputs: { ...poseOutput("One clip, or a mix of two.", "Pose"), ...samplerTriggers },
  },
  build(node) {
    const { clips, rootMotionAmount } = node.attributes;
    const samples = readSamples(node, clips, ({ position }) => ({ position: [position], measured: [undefined] }));
    if (samples.length === 0) return {};
    const line = new LineWeights(samples);
    const mix = new ClipMix(node, samples);
    if (samples.length > 1 && !node.isWired("lerp")) {
      node.warnOfInput("unwired-input", "lerp", "Lerp is unwired, so it reads 0. Wire a parameter to it.");
    }
    const lerp = node.input("lerp");
    return {
      ...buildSampler(node, mix, rootMotionAmount, (state) => line.pick(state, lerp, mix.picks)),
      plan: { samples: describeSamples(samples), triangles: [] },
    };
  },
});

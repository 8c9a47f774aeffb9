import { field } from "../../format/fields.ts";
import { defineNode } from "../../graph/definition.ts";
import { NO_TRAVEL, scaleTravel } from "../../graph/travel.ts";
import { ClipMix } from "../shared/clip-mix.ts";
import { LineWeights } from "../shared/line-weights.ts";
import { poseOutput } from "../shared/ports.ts";
import { SamplerClock, samplerAttributes, samplerInputs, samplerTriggers } from "../shared/sampler-clock.ts";

const sample = field.record("Clip", "A clip with its place on the line.", {
  clip: field.required(field.reference("Clip", "The clip.", "clip")),
  position: field.number("Position", "The value of Lerp at which it plays alone.", 0, { step: 0.1 }),
  speed: field.number("Speed", "Scales the tempo as this clip gains weight.", 1, { step: 0.05 }),
});

export const sampleBlendspace1d = defineNode({
  type: "sample-blendspace-1d",
  name: "Sample Blendspace 1D",
  tab: "Blending",
  help: "Mixes the two clips that a value lies between, in step with each other.",
  canDisable: true,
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
    const samples = clips.flatMap(({ clip, position, speed }, listed) => {
      const player = node.clip(clip, ["clips", listed, "clip"]);
      return player ? [{ player, position, speed, listed }] : [];
    });
    if (clips.length === 0) node.warn("no-clips", ["clips"], "With no clips it gives the bind pose. Add a clip.");
    if (samples.length === 0) return {};

    const line = new LineWeights(node, samples);
    const mix = new ClipMix(node, samples);
    const clock = new SamplerClock(node, mix.timing);
    const lerp = node.input("lerp");
    const amount = node.slot(rootMotionAmount);
    const out = node.poseOutput({ timing: clock.timing, travel: node.slot(...NO_TRAVEL) });
    return {
      measure(state) {
        line.pick(state, lerp, mix);
        mix.measure(state);
        clock.measure(state);
      },
      advance: (state) => clock.advance(state, out),
      collect(state) {
        if (mix.travels) mix.collectTravel(state, out);
        if (mix.travels && state[amount] !== 1) scaleTravel(state, out.travel, amount);
        mix.fireEvents(state, out);
      },
      pose: (state) => mix.pose(state, out),
      clips: (state) => mix.clipWeights(state),
    };
  },
});

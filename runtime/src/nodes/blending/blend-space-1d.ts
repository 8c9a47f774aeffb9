import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";
import { buildBlendSpace, coordinateInput, spaceAttributes, spaceInputs } from "./space/blend-space.ts";
import { evaluate, evaluatorField } from "./space/evaluators.ts";
import { LineWeights } from "./space/line-weights.ts";
import { describeSamples, positionRange, readSamples, sampleClipField, sampleFields } from "./space/samples.ts";

const sample = field.record("Clip", "A clip with its place on the line.", {
  clip: sampleClipField,
  position: field.optionalNumber("Position", "The X at which it plays alone. Measured if left out.", positionRange),
  ...sampleFields,
});

export const blendSpace1d = defineNode({
  type: "blend-space-1d",
  name: "Blend Space 1D",
  tab: "Blending",
  keywords: ["1D blend tree", "locomotion"],
  help: "Mixes the two clips that X lies between. It can measure their positions and sync them by markers.",
  canDisable: true,
  axes: [{ input: "x", position: "position", evaluator: "evaluator" }],
  attributes: {
    clips: field.list("Clips", "The clips, in any order.", sample),
    evaluator: evaluatorField(""),
    ...spaceAttributes,
  },
  ports: {
    inputs: { x: { type: "float", label: "X", help: "Where to play, in the units of Position." }, ...spaceInputs },
    outputs: poseOutput("One clip, or a mix of two."),
  },
  build(node) {
    const samples = readSamples(node, node.attributes.clips, ({ position }, player) => {
      const measured = evaluate(node.attributes.evaluator, player);
      return { position: [position ?? measured ?? 0], measured: [measured] };
    });
    if (samples.length === 0) return {};
    const line = new LineWeights(samples);
    const x = coordinateInput(node, "x", samples, 0);
    return {
      ...buildBlendSpace(node, node.attributes, samples, (state, picks) => line.pick(state, x, picks)),
      plan: { samples: describeSamples(samples), triangles: [] },
    };
  },
});

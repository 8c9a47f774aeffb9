import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { poseOutput } from "../shared/ports.ts";
import { findWideJoints } from "./space/anchors.ts";
import { buildBlendSpace, coordinateInput, spaceAttributes, spaceInputs } from "./space/blend-space.ts";
import { evaluate, evaluatorField } from "./space/evaluators.ts";
import { PlaneWeights } from "./space/plane-weights.ts";
import { describeSamples, positionRange, readSamples, sampleClipField, sampleFields } from "./space/samples.ts";

const sample = field.record("Clip", "A clip with its place in the plane.", {
  clip: sampleClipField,
  x: field.optionalNumber("X", "The X at which it plays alone. Measured if left out.", positionRange),
  y: field.optionalNumber("Y", "The Y at which it plays alone. Measured if left out.", positionRange),
  ...sampleFields,
});

export const blendSpace2d = defineNode({
  type: "blend-space-2d",
  name: "Blend Space 2D",
  tab: "Blending",
  keywords: ["2D blend tree", "aim offset", "freeform directional", "locomotion", "strafe"],
  help: "Mixes the three clips around a point in a plane, in step with each other.",
  canDisable: true,
  axes: [
    { input: "x", position: "x", evaluator: "xEvaluator" },
    { input: "y", position: "y", evaluator: "yEvaluator" },
  ],
  attributes: {
    clips: field.list("Clips", "The clips, in any order.", sample),
    xEvaluator: evaluatorField("X "),
    yEvaluator: evaluatorField("Y "),
    ...spaceAttributes,
  },
  ports: {
    inputs: {
      x: { type: "float", label: "X", help: "Where to play, along the first axis." },
      y: { type: "float", label: "Y", help: "Where to play, along the second axis." },
      ...spaceInputs,
    },
    outputs: poseOutput("A mix of up to three clips."),
  },
  build(node) {
    const { clips, xEvaluator, yEvaluator } = node.attributes;
    if (xEvaluator === yEvaluator && xEvaluator !== "none") {
      node.warn(
        "thin-triangle",
        ["yEvaluator"],
        "Both axes measure the same thing, which puts every clip on one line. Change one.",
      );
    }
    const samples = readSamples(node, clips, ({ x, y }, player) => {
      const measured = [evaluate(xEvaluator, player), evaluate(yEvaluator, player)];
      return { position: [x ?? measured[0] ?? 0, y ?? measured[1] ?? 0], measured };
    });
    if (samples.length === 0) return {};

    const plane = new PlaneWeights(samples);
    if (plane.triangles.length === 0) {
      const shape =
        samples.length === 1
          ? "There is one clip, so it always plays"
          : "The clips lie on one line, so they mix along it only";
      node.warn("thin-triangle", ["clips"], `${shape}. For a triangle, place three that are not in line.`);
    }
    for (const corners of plane.slivers) {
      const numbers = corners.map((corner) => samples[corner]!.listed + 1).join(", ");
      node.warn(
        "thin-triangle",
        ["clips"],
        `Clips ${numbers} are nearly in line, so their weights swing quickly. Move one of them.`,
      );
    }
    const [x, y] = [coordinateInput(node, "x", samples, 0), coordinateInput(node, "y", samples, 1)];
    const wide = findWideJoints(node, samples, plane.triangles);
    return {
      ...buildBlendSpace(node, node.attributes, samples, (state, picks) => plane.pick(state, x, y, picks), wide),
      plan: { samples: describeSamples(samples), triangles: plane.triangles },
    };
  },
});

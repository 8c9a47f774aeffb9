import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { forwardRequest, timingOf } from "../../graph/playback/pose-link.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";

export const morphTarget = defineNode({
  type: "morph-target",
  name: "Morph Target",
  tab: "Blending",
  keywords: ["blend shape", "shape key", "modify curve", "face"],
  help: "Sets the weight of one morph target.",
  canDisable: true,
  bypass: "pose",
  attributes: { morphTarget: field.reference("Morph Target", "Set on every mesh that has one of this name.", "morph") },
  ports: {
    inputs: {
      pose: poseInput("Input Pose", "The pose to change. The bind pose while unwired."),
      morphWeight: {
        type: "float",
        inPose: true,
        label: "Morph Weight",
        help: "Replaces the morph's weight. It is not clamped.",
      },
    },
    outputs: poseOutput("The pose with that weight."),
  },
  build(node) {
    const input = node.poseInput("pose") ?? node.bindPose();
    const name = node.attributes.morphTarget;
    // Asking for a morph takes it from the game, so an idle node asks only to have a wrong name reported.
    const isIdle = !node.isWired("morphWeight") && node.rig.morphs.some((morph) => morph.name === name);
    const morphs = name === "" || isIdle ? [] : node.morphs(name, ["morphTarget"]);
    if (morphs.length === 0) return passThrough(node, input);
    const weight = node.input("morphWeight");
    const out = node.poseOutput({ timing: timingOf(input), travel: input.travel, delta: input.delta, over: input });
    const { poses } = node;
    return {
      advance: (state) => forwardRequest(state, input, out),
      pose(state) {
        poses.copy(out.buffer, input.buffer);
        for (let index = 0; index < morphs.length; index++) poses.setMorph(state, out.buffer, morphs[index]!, weight);
      },
    };
  },
});

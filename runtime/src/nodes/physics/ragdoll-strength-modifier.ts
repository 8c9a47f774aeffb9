import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { forwardRequest, timingOf } from "../../graph/playback/pose-link.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { bodyWeights, ragdollIn } from "./ragdoll/ragdoll-rig.ts";

const attributes = {
  strengthInputType: field.choice("Strength Input Type", "What it does to each joint's strength.", "overwrite", {
    keep: "Keep",
    overwrite: "Overwrite",
    multiply: "Multiply",
  }),
  strength: field.number("Strength", "From 0, limp, to 1, which follows the animation closely.", 1, {
    min: 0,
    step: 0.05,
  }),
  dampingRatioInputType: field.choice("Damping Ratio Input Type", "What it does to each joint's damping.", "keep", {
    keep: "Keep",
    overwrite: "Overwrite",
  }),
  dampingRatio: field.number("Damping Ratio", "Below 1 a joint overshoots, and above 1 it is sluggish.", 1, {
    min: 0,
    step: 0.1,
  }),
  modifiedJoints: field.mask("Modified Joints", "The joints that it changes. By default, all."),
};

const standIn = (attribute: "strength" | "dampingRatio") => {
  const { label, help } = attributes[attribute];
  return { type: "float", label, help, attribute } as const;
};

export const ragdollStrengthModifier = defineNode({
  type: "ragdoll-strength-modifier",
  name: "Ragdoll Strength Modifier",
  tab: "Physics",
  keywords: ["powered ragdoll", "active ragdoll", "motor", "physical animation", "stagger"],
  help: "Powers a ragdoll's joints toward their animation. Wire it before or after Activate Ragdoll Joints.",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: {
    inputs: {
      pose: poseInput("Input Pose", "A pose on its way to or from Activate Ragdoll Joints."),
      strength: standIn("strength"),
      dampingRatio: standIn("dampingRatio"),
    },
    outputs: poseOutput("The same pose."),
  },
  build(node) {
    const [input, rig] = [node.poseInput("pose"), ragdollIn(node.world)];
    if (!input || !rig) return passThrough(node, input);
    const slotOf = (port: "strength" | "dampingRatio") => {
      if (node.attributes[`${port}InputType`] !== "keep") return node.input(port);
      if (node.isWired(port))
        node.warnOfInput("invalid-value", port, "Its input type is Keep, so this is not used. Choose Overwrite.");
      return undefined;
    };
    const { travel, buffer, delta } = input;
    const out = node.poseOutput({ timing: timingOf(input), travel, buffer, delta });
    rig.drives.modifiers.push({
      link: out,
      weights: bodyWeights(node, rig, "modifiedJoints"),
      strength: slotOf("strength"),
      multiplies: node.attributes.strengthInputType === "multiply",
      dampingRatio: slotOf("dampingRatio"),
    });
    return { advance: (state) => forwardRequest(state, input, out) };
  },
});

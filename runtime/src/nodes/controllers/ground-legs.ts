import { field } from "../../format/fields/fields.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { Grounder } from "./ground-legs/grounder.ts";
import { legChains, legsField } from "./ground-legs/leg-chains.ts";
import { controller, fullPoseInput, requiredJoint, weightInput } from "./kit/controller.ts";

const share = { min: 0, max: 1, step: 0.05 };

export const groundLegs = defineNode({
  type: "ground-legs",
  name: "Ground Legs",
  tab: "Controllers",
  keywords: ["quadruped", "animal", "spider", "foot IK", "leg IK", "foot placement", "slope", "terrain"],
  help: "Puts any number of feet on uneven ground, and fits the body's height, pitch and roll to it.",
  canDisable: true,
  bypass: "pose",
  attributes: {
    body: field.reference("Body", "The joint that carries every leg and the rest of the body.", "joint"),
    legs: legsField,
    pitch: field.number("Pitch", "The share of a slope ahead that the body follows.", 1, share),
    roll: field.number("Roll", "The share of a slope to the side that the body follows.", 1, share),
    leanOnTwoLegs: field.boolean(
      "Lean on Two Legs",
      "Off, a body with two legs stays upright, as a person's does.",
      false,
    ),
    maxSlope: field.number("Max Slope", "The steepest ground that it looks for, and the most that it leans.", 35, {
      min: 0,
      max: 60,
      step: 5,
      unit: "°",
    }),
    maxStep: field.number("Max Step", "How far above or below that a foot finds ground, in lengths of its leg.", 0.5, {
      min: 0,
      max: 2,
      step: 0.05,
    }),
    bodyBlendSpeed: field.number("Body Blend Speed", "How fast the body follows the ground.", 1, {
      min: 0.1,
      max: 5,
      step: 0.1,
    }),
  },
  ports: {
    inputs: { pose: poseInput("Pose", "A pose that was animated on a level floor."), weight: weightInput },
    outputs: poseOutput("The pose on the ground.", "Pose"),
  },
  build(node) {
    const input = fullPoseInput(node);
    const body = requiredJoint(node, "body");
    const chains = legChains(node, node.attributes.legs, body);
    if (!input || body === undefined || chains.length === 0) return passThrough(node, node.poseInput("pose"));

    const { attributes } = node;
    const leans = attributes.legs.length > 2 || attributes.leanOnTwoLegs;
    const settings = leans ? attributes : { ...attributes, pitch: 0, roll: 0 };
    return controller(node, input, new Grounder(node, body, chains, settings));
  },
});

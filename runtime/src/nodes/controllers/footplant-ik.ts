import { field } from "../../format/fields/fields.ts";
import type { InputPort } from "../../format/ports.ts";
import { defineNode } from "../../graph/node/definition.ts";
import { passThrough } from "../../graph/node/pass-through.ts";
import { poseInput, poseOutput } from "../shared/ports.ts";
import { FootEvents } from "./footplant/foot-events.ts";
import { Planter } from "./footplant/planter.ts";
import { makeRecords } from "./footplant/records.ts";
import { controller, fullPoseInput, requiredJoint, weightInput } from "./kit/controller.ts";
import { footFields, legFields, legJoints } from "./kit/leg-joints.ts";

const metres = { min: 0, step: 0.05, unit: "m" };
const speeds = { min: 0.1, max: 10, step: 0.1 };

const attributes = {
  ...footFields,
  footplantMethod: field.choice(
    "Footplant Method",
    "A leg is on unless a range event such as leftFootFree is under way, or else only during one such as leftFootIk.",
    "automatic",
    { "motion-events": "Motion Events", automatic: "Automatic" },
  ),
  raycastLength: field.number("Raycast Length", "How far below a foot to look for ground.", 1, metres),
  heightOffset: field.number("Height Offset", "Raises the feet off the ground.", 0, { step: 0.01, unit: "m" }),
  maxHipAdjustment: field.number("Max Hip Adjustment", "The furthest that the hip drops.", 0.5, metres),
  maxFootAdjustment: field.number("Max Foot Adjustment", "Ground higher above a foot is ignored.", 1, metres),
  legBlendSpeed: field.number("Leg Blend Speed", "How fast a leg fades in, and swings over a step.", 1, speeds),
  footBlendSpeed: field.number("Foot Blend Speed", "How fast a foot tilts to the ground.", 1, speeds),
  hipBlendSpeed: field.number("Hip Blend Speed", "How fast the hip follows the lower foot.", 1, speeds),
  hipAdjustment: field.boolean("Hip Adjustment", "Lowers the hip, so that a foot can reach lower ground.", true),
  locking: field.boolean("Locking", "Holds a foot in place during a range event such as leftFootLock.", true),
  ...legFields,
};

/** An input that stands in for an attribute while it is wired. */
function standIn(label: string, attribute: keyof typeof attributes): InputPort {
  const { kind, help } = attributes[attribute];
  return { type: kind === "boolean" ? "bool" : "float", label, help, attribute, inPose: true };
}

export const footplantIk = defineNode({
  type: "footplant-ik",
  name: "Footplant IK",
  tab: "Controllers",
  keywords: ["foot IK", "leg IK", "foot placement", "ground", "stairs"],
  help: "Puts both feet on uneven ground, and lowers the hip so that they reach it.",
  canDisable: true,
  bypass: "pose",
  attributes,
  ports: {
    inputs: {
      pose: poseInput("Pose", "A pose that was animated on a level floor."),
      footHeight: standIn("Foot Height", "heightOffset"),
      rayLength: standIn("Ray Length", "raycastLength"),
      maxHipAdj: standIn("Max Hip Adj.", "maxHipAdjustment"),
      maxFootAdj: standIn("Max Foot Adj.", "maxFootAdjustment"),
      legBlendSpeed: standIn("Leg Blend Speed", "legBlendSpeed"),
      footBlendSpeed: standIn("Foot Blend Speed", "footBlendSpeed"),
      hipBlendSpeed: standIn("Hip Blend Speed", "hipBlendSpeed"),
      adjustHip: standIn("Adjust Hip", "hipAdjustment"),
      lockFeet: standIn("Lock Feet", "locking"),
      weight: weightInput,
    },
    outputs: poseOutput("The pose on the ground.", "Pose"),
  },
  build(node) {
    const input = fullPoseInput(node);
    const hip = requiredJoint(node, "hip");
    const [left, right] = [legJoints(node, "left", hip), legJoints(node, "right", hip)];
    if (!input || hip === undefined || !left || !right) return passThrough(node, node.poseInput("pose"));

    const isAutomatic = node.attributes.footplantMethod === "automatic";
    const events = [new FootEvents(node, "left", isAutomatic), new FootEvents(node, "right", isAutomatic)];
    return controller(node, input, new Planter(node, makeRecords(node, hip, [left, right]), events));
  },
});

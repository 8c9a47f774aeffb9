import { field } from "../../../format/fields/fields.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Vector3 } from "../../../rig/rig.ts";
import { optionalJoint, requiredJoint } from "./controller.ts";
import { bindTransforms, limbOf, skipTwistJoints } from "./limb.ts";

export type Side = "left" | "right";

export interface LegJoints {
  readonly thigh: number;
  readonly knee: number;
  /** The last bone. It is the foot's parent, unless the foot hangs from an IK control. */
  readonly shin: number;
  readonly foot: number;
  readonly toe: number;
  /** As a `Limb` has it. */
  readonly fold: Vector3;
}

/** The joints that a node with two legs needs. */
export const footFields = {
  leftFoot: field.reference("Left Foot", "The left ankle.", "joint"),
  leftToe: { ...field.reference("Left Toe", "The ball of the left foot.", "joint"), orAbove: true },
  rightFoot: field.reference("Right Foot", "The right ankle.", "joint"),
  rightToe: { ...field.reference("Right Toe", "The ball of the right foot.", "joint"), orAbove: true },
  hip: field.reference("Hip", "The joint that carries both legs.", "joint"),
};

/** The joints that it finds by itself, unless they are named. */
export const legFields = {
  leftThigh: field.reference("Left Thigh", "The top of the left leg. With none, it is found from the foot.", "joint"),
  leftKnee: field.reference("Left Knee", "The left knee. With none, it is found too.", "joint"),
  rightThigh: field.reference("Right Thigh", "The top of the right leg.", "joint"),
  rightKnee: field.reference("Right Knee", "The right knee.", "joint"),
  skipTwistJoints,
};

/** Whether a node can move feet that hang from IK controls, and not from their legs. */
export type Feet = "joined" | "joined or loose";

/** A named thigh or knee narrows the search. */
function shinOfLooseFoot(node: NodeBuilder, side: Side, hip: number, foot: number): number | undefined {
  const top = optionalJoint(node, `${side}Knee`) ?? optionalJoint(node, `${side}Thigh`);
  return node.rareFeatures!.shinBelowHip(node.rig, bindTransforms(node), hip, foot, top);
}

/** The joint that a lock lowers. That is the hip, unless the legs hang beside it. */
export function carrierOf(node: NodeBuilder, hip: number, [left, right]: readonly (number | undefined)[]): number {
  if (left === undefined || right === undefined) return hip;
  return node.rareFeatures?.forkAboveLegs(node.rig, bindTransforms(node), hip, left, right) ?? hip;
}

/** The thigh, knee, foot and toe, if they are a leg below the hip. */
export function legJoints(
  node: NodeBuilder,
  side: Side,
  hip: number | undefined,
  feet: Feet = "joined",
  foot = requiredJoint(node, `${side}Foot`),
  toe = requiredJoint(node, `${side}Toe`),
): LegJoints | undefined {
  if (foot === undefined || toe === undefined || hip === undefined) return undefined;
  const isLoose = feet !== "joined" && !lineage(node.rig, foot).includes(hip);
  const shin = (isLoose ? shinOfLooseFoot(node, side, hip, foot) : undefined) ?? node.rig.joints[foot]!.parent;
  if (lineage(node.rig, shin).indexOf(hip) < 2) {
    const message = "There is no thigh and knee between the hip and this joint. Choose an ankle, or a higher hip.";
    node.warn("bad-chain", [`${side}Foot`], message);
  } else if (!lineage(node.rig, toe).includes(foot)) {
    node.warn("bad-chain", [`${side}Toe`], "This joint is not part of the foot. Choose the foot, or one below it.");
  } else {
    const named = { upperAttribute: `${side}Thigh`, middleAttribute: `${side}Knee` };
    const limb = limbOf(node, { ...named, end: foot, shin, below: hip, isLeg: true });
    return limb && { thigh: limb.upper, knee: limb.middle, shin, foot, toe, fold: limb.fold };
  }
  return undefined;
}

import { field } from "../../../format/fields/fields.ts";
import type { NodeBuilder } from "../../../graph/node/definition.ts";
import { correctionTransform } from "../../../rig/correction.ts";
import { compose, cross, fromParent, minus, plus, unit } from "../../../rig/math.ts";
import { lineage } from "../../../rig/model-space.ts";
import type { Transform, Vector3 } from "../../../rig/rig.ts";
import { optionalJoint } from "./controller.ts";

export const skipTwistJoints = field.boolean(
  "Skip Twist Joints",
  "Passes over joints that lie along a bone. Off, the parent and grandparent bend, as in O3DE.",
  true,
);

/** An arm or a leg. Any joints between these three are carried along as they are animated. */
export interface Limb {
  readonly upper: number;
  readonly middle: number;
  readonly end: number;
  /** Whether it reaches down to the floor in the bind pose. */
  readonly isLeg: boolean;
  /** The way that the lower bone leaves the upper one's line, in the space of the middle joint's parent. */
  readonly fold: Vector3;
}

export interface LimbChoice {
  readonly end: number;
  /** The attributes that may name the other two joints. */
  readonly upperAttribute: string;
  readonly middleAttribute: string;
  /** The last bone, if the end hangs from an IK control instead. */
  readonly shin?: number | undefined;
  /** A joint that the whole limb is below. */
  readonly below?: number;
  /** Set if it is known to be a leg. */
  readonly isLeg?: true;
}

/** The sine of the least bend in the bind pose, 2.3°, that shows which way a limb folds. */
const PREBENT = 0.04;

export function bindTransforms({ rig, correction }: NodeBuilder): Transform[] {
  const top = correctionTransform(correction);
  const transforms: Transform[] = [];
  for (const { parent, bind } of rig.joints) transforms.push(compose(transforms[parent] ?? top, bind));
  return transforms;
}

/**
 * A limb's `fold`, as the bind pose has it. If that is straight, a shin folds back, and a forearm forward, or up if it
 * points there. `carrier` is the middle joint's parent.
 */
export function foldOf(carrier: Transform, upperBone: Vector3, lowerBone: Vector3, isLeg: boolean): Vector3 {
  const along = unit(upperBone);
  const ways: Vector3[] = [unit(lowerBone), [0, 0, isLeg ? -1 : 1]];
  const way = ways.find((each) => Math.hypot(...cross(along, each)) > PREBENT) ?? [0, 1, 0];
  return unit(fromParent(carrier, plus(carrier.t, unit(cross(cross(along, way), along)))));
}

/** The limb above a joint that has at least two ancestors to bend. A named joint that does not fit is reported. */
export function limbOf(node: NodeBuilder, choice: LimbChoice): Limb | undefined {
  const { rig } = node;
  const { end, shin = rig.joints[end]!.parent, upperAttribute, middleAttribute, below = -1 } = choice;
  const line = [end, ...lineage(rig, shin).filter((joint) => joint > below)];
  const [middleStep, upperStep] = [middleAttribute, upperAttribute].map((attribute) => {
    const joint = optionalJoint(node, attribute);
    return joint === undefined ? undefined : line.indexOf(joint);
  });
  const endName = `"${rig.joints[end]!.name}"`;
  if (middleStep !== undefined && (middleStep < 1 || middleStep > line.length - 2)) {
    const message = `This joint is not in the middle of the limb above ${endName}. Choose its elbow or knee, or none.`;
    node.warn("bad-chain", [middleAttribute], message);
    return undefined;
  }
  if (upperStep !== undefined && upperStep <= (middleStep ?? 1)) {
    const message = `This joint is not above the elbow or knee of ${endName}. Choose its upper arm or thigh, or none.`;
    node.warn("bad-chain", [upperAttribute], message);
    return undefined;
  }

  const transforms = bindTransforms(node);
  const positions = transforms.map(({ t }) => t);
  const steps =
    node.attributes.skipTwistJoints && line.length > 3
      ? node.rareFeatures!.findLimb(rig, { line, positions, middle: middleStep, upper: upperStep })
      : { middle: middleStep ?? 1, upper: upperStep ?? (middleStep ?? 1) + 1 };
  const [upper, middle] = [line[steps.upper]!, line[steps.middle]!];
  const [top, hinge, tip] = [positions[upper]!, positions[middle]!, positions[end]!];
  const [upperBone, lowerBone] = [minus(hinge, top), minus(tip, hinge)];
  const length = Math.hypot(...upperBone) + Math.hypot(...lowerBone);
  // The floor is at 0, unless the rig's origin is in its body.
  const isLeg = choice.isLeg ?? (top[1] - tip[1] > 0.7 * length && tip[1] < 0.4 * length);
  const fold = foldOf(transforms[rig.joints[middle]!.parent]!, upperBone, lowerBone, isLeg);
  return { upper, middle, end, isLeg, fold };
}

// Finds the legs of rigs whose feet, or whole legs, hang from controls.
import { minus } from "../math.ts";
import { lineage } from "../model-space.ts";
import type { Rig, Transform } from "../rig.ts";

/** A joint marks the end of a shin if it is this near to the foot, as a share of the way from the top. */
const AT_FOOT = 0.2;
/** As a share of the hip's height over the foot: a thigh starts no higher above the hip, and a shoulder does. */
const ABOVE_HIP = 0.25;

export const isWithin = (rig: Rig, joint: number, ancestor: number) => lineage(rig, joint).includes(ancestor);

/**
 * The last bone, below `top`, of a leg whose foot hangs from an IK control. None if the foot is part of another limb.
 *
 * @param highest No joint of the leg is above this height.
 */
export function shinOver(
  rig: Rig,
  bind: readonly Transform[],
  top: number,
  foot: number,
  highest = Infinity,
): number | undefined {
  const gap = (joint: number) => Math.hypot(...minus(bind[joint]!.t, bind[foot]!.t));
  const leg = new Set([top]);
  for (const [joint, { parent }] of rig.joints.entries())
    if (leg.has(parent) && bind[joint]!.t[1] <= highest) leg.add(joint);
  const shin = [...leg]
    .filter((joint) => gap(joint) > AT_FOOT * gap(top))
    .reduce((nearest, joint) => (gap(joint) < gap(nearest) ? joint : nearest), top);
  const controls = lineage(rig, foot).filter((joint) => !isWithin(rig, top, joint));
  const staysLow = controls.every((joint) => bind[joint]!.t[1] < bind[shin]!.t[1]);
  return controls.length > 0 && staysLow ? shin : undefined;
}

/** The same for a person, whose long arms may hang nearer to a foot than its knee is. */
export function shinBelowHip(
  rig: Rig,
  bind: readonly Transform[],
  hip: number,
  foot: number,
  top = hip,
): number | undefined {
  const height = bind[hip]!.t[1];
  return shinOver(rig, bind, top, foot, height + ABOVE_HIP * (height - bind[foot]!.t[1]));
}

/** For a rig that has its legs on a branch of controls beside the hip: the joint that carries both branches. */
export function forkAboveLegs(
  rig: Rig,
  bind: readonly Transform[],
  hip: number,
  left: number,
  right: number,
): number | undefined {
  const forkOf = (a: number, b: number) => lineage(rig, a).find((joint) => isWithin(rig, b, joint));
  const pelvis = forkOf(left, right);
  if (pelvis === undefined || isWithin(rig, pelvis, hip) || isWithin(rig, hip, pelvis)) return undefined;
  // Loose feet may share a control too, but that lies on the floor.
  return bind[pelvis]!.t[1] > bind[hip]!.t[1] / 2 ? forkOf(pelvis, hip) : undefined;
}

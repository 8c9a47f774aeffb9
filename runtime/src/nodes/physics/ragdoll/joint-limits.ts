import type { BodySettings } from "../../../format/fields/ragdoll-fields.ts";
import { dot, FORWARD, Quat, Real, SIDE, UP, Vec } from "../../controllers/kit/geometry.ts";

const RADIANS = Math.PI / 180;

/**
 * A joint's limits as the engines take them: two frames that are the same in the middle of every range. Their X is the
 * twist axis, Y the bend axis and Z the side axis.
 */
export interface JointLimits {
  /** In the body's own axes. */
  readonly childFrame: Quat;
  /** In its parent's. */
  readonly parentFrame: Quat;
  /** The radians that it may turn each way, about X, Y and Z. */
  readonly reach: Vec;
}

function axesOf({ from, to, limits }: BodySettings): Quat {
  const twist = new Vec(limits.twistAxis);
  if (!twist.normalize() && !twist.subtract(new Vec(to), new Vec(from)).normalize()) twist.copy(UP);
  const bend = new Vec(limits.bendAxis);
  if (!bend.reject(bend, twist).normalize()) bend.across(twist);
  const aimed = new Quat().arc(SIDE, twist);
  bend.unrotate(aimed, bend);
  const roll = new Real(Math.atan2(dot(bend, FORWARD).value, dot(bend, UP).value));
  return aimed.multiply(aimed, new Quat().axisAngle(SIDE, roll));
}

/** @param rest The body's rotation in its parent's, at rest. */
export function jointLimits(settings: BodySettings, rest: Quat): JointLimits {
  const { neutral, twist, bend, side } = settings.limits;
  const middle = (axis: Vec, [least, most]: readonly number[]) =>
    new Quat().axisAngle(axis, new Real((least! / 2 + most! / 2) * RADIANS));
  const childFrame = axesOf(settings);
  const turns = [
    new Quat(neutral).normalize(),
    childFrame,
    middle(UP, bend),
    middle(FORWARD, side),
    middle(SIDE, twist),
  ];
  return {
    childFrame,
    parentFrame: turns.reduce((all, turn) => all.multiply(all, turn), new Quat().copy(rest)).normalize(),
    reach: new Vec([twist, bend, side].map(([least, most]) => Math.min(179, Math.abs(most! - least!) / 2) * RADIANS)),
  };
}

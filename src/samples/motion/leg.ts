import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { Pose } from "../pose.ts";
import { HEEL_FROM_ANKLE, neutralPosition, type Side, turn } from "../skeleton.ts";

export const THIGH = neutralPosition("thigh").distanceTo(neutralPosition("shin"));
export const SHIN = neutralPosition("shin").distanceTo(neutralPosition("foot"));
const TOE_FROM_ANKLE = neutralPosition("toe").sub(neutralPosition("foot"));

/** Where a foot is, relative to the root. Angles are in degrees. */
export interface FootPlacement {
  readonly ankle: Vector3;
  /** Positive lifts the heel, negative the toes. */
  readonly pitch: number;
  readonly toeOut: number;
  /** How far the knee points outward. By default it is half of `toeOut`. */
  readonly kneeOut?: number;
  /** What the knee bends about, for a leg that is not upright. It takes the place of `kneeOut`. */
  readonly hinge?: Vector3;
  /** How far the toe piece is bent up from the sole. */
  readonly toeBend: number;
}

/** A foot whose ankle is over `x`, `z` when flat, rocked onto its heel or ball without slipping. */
export function plantedFoot(side: Side, x: number, z: number, pitch: number, toeOut: number): FootPlacement {
  const pivot = pitch > 0 ? TOE_FROM_ANKLE : HEEL_FROM_ANKLE;
  const ankle = new Vector3(x, neutralPosition("foot").y, z)
    .add(pivot.clone().applyQuaternion(turn(0, toeOut, 0, side)))
    .sub(pivot.clone().applyQuaternion(turn(pitch, toeOut, 0, side)));
  return { ankle, pitch, toeOut, toeBend: Math.max(pitch, 0) };
}

/** The distance from hip to ankle with the knee bent by so many degrees. */
export function legLength(kneeBend: number): number {
  return Math.sqrt(THIGH ** 2 + SHIN ** 2 + 2 * THIGH * SHIN * Math.cos(kneeBend * MathUtils.DEG2RAD));
}

/** The inverse of `legLength`. */
export function kneeBendFor(length: number): number {
  if (!(length <= THIGH + SHIN)) {
    throw new Error(`A foot is ${length.toFixed(3)} m from its hip, out of reach. Lower the hips or shorten the step.`);
  }
  return Math.acos((length ** 2 - THIGH ** 2 - SHIN ** 2) / (2 * THIGH * SHIN)) * MathUtils.RAD2DEG;
}

/** Two-bone IK from the posed hips, with the knee pointing nearly the way the foot does. */
export function placeLeg(pose: Pose, side: Side, foot: FootPlacement): void {
  const up = pose.position(`thigh.${side}`).sub(foot.ankle);
  const kneeBend = kneeBendFor(up.length());
  const thighLead = Math.asin((SHIN * Math.sin(kneeBend * MathUtils.DEG2RAD)) / up.length()) * MathUtils.RAD2DEG;
  up.normalize();
  const across = new Vector3(1, 0, 0).applyQuaternion(turn(0, foot.kneeOut ?? foot.toeOut / 2, 0, side));
  const hinge = (foot.hinge?.clone() ?? across).projectOnPlane(up).normalize();
  const straightLeg = new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up)),
  );

  pose.orient(`thigh.${side}`, straightLeg.multiply(turn(-thighLead, 0, 0)));
  pose.rotate(`shin.${side}`, turn(kneeBend, 0, 0));
  pose.orient(`foot.${side}`, turn(foot.pitch, foot.toeOut, 0, side));
  pose.rotate(`toe.${side}`, turn(-foot.toeBend, 0, 0));
}

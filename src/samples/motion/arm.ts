import { MathUtils, Matrix4, Quaternion, type Vector3 } from "three";
import type { Pose } from "../pose.ts";
import { type JointName, neutralPosition, type Side, turn } from "../skeleton.ts";

const UPPER_ARM = neutralPosition("upperArm").distanceTo(neutralPosition("forearm"));
const FOREARM = neutralPosition("forearm").distanceTo(neutralPosition("hand"));

/** A triangle's angle, in degrees, between the sides `a` and `b`. */
function corner(a: number, b: number, opposite: number): number {
  return Math.acos((a ** 2 + b ** 2 - opposite ** 2) / (2 * a * b)) * MathUtils.RAD2DEG;
}

/** Two-bone IK from the posed shoulder. The wrist's place and the way the elbow points are relative to the root. */
export function reachArm(pose: Pose, side: Side, wrist: Vector3, elbowward: Vector3): void {
  const up = pose.position(`upperArm.${side}`).sub(wrist);
  const length = up.length();
  if (length > UPPER_ARM + FOREARM) {
    throw new Error(`A wrist is ${length.toFixed(3)} m from its shoulder, out of reach. Bring the hand closer.`);
  }
  up.normalize();
  const hinge = elbowward.clone().cross(up).normalize();
  const straightArm = new Quaternion().setFromRotationMatrix(
    new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up)),
  );
  pose.orient(`upperArm.${side}`, straightArm.multiply(turn(corner(UPPER_ARM, length, FOREARM), 0, 0)));
  pose.rotate(`forearm.${side}`, turn(corner(UPPER_ARM, FOREARM, length) - 180, 0, 0));
}

/** Turns a hand, relative to the root. The forearm takes the twist, so that the wrist only bends. */
export function orientHand(pose: Pose, side: Side, rotation: Quaternion): void {
  pose.orient(`hand.${side}`, rotation);
  const { y, w } = pose.rotation(`hand.${side}`);
  pose.rotate(`forearm.${side}`, pose.rotation(`forearm.${side}`).multiply(new Quaternion(0, y, 0, w).normalize()));
  pose.orient(`hand.${side}`, rotation);
}

export function armJoints(side: Side): JointName[] {
  return (["upperArm", "forearm", "hand", "fingers", "fingerTips"] as const).map((part) => `${part}.${side}` as const);
}

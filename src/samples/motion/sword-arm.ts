import { type Quaternion, Vector3 } from "three";
import { fistCentre, SECOND_FIST, SWORD_IN_HAND } from "../body/sword.ts";
import type { Pose } from "../pose.ts";
import { type Side, sideSign, turn } from "../skeleton.ts";
import { armJoints, orientHand, reachArm } from "./arm.ts";

/** A moment of a cut, in degrees and metres. Within the cut's plane, 0 is forward and 90 is the side that it comes from. */
export type Cut = readonly [
  /** 0 comes from above, 90 from the right and -90 from the left. */
  plane: number,
  /** The wrist's direction from the shoulder. */
  arm: number,
  blade: number,
  /** The wrist's distance from the shoulder. */
  reach: number,
  /** Turns the edge out of the plane, as the hand rolls over between two cuts. */
  roll?: number,
];

/** The same as a `Cut`, in a form that can be interpolated from one plane to another. */
export interface Wield {
  readonly direction: Vector3;
  readonly reach: number;
  readonly sword: Quaternion;
}

export function wieldOf([plane, arm, blade, reach, roll = 0]: Cut): Wield {
  const inPlane = (angle: number) => turn(0, 0, plane).multiply(turn(-angle, 0, 0));
  const direction = new Vector3(0, 0, 1).applyQuaternion(inPlane(arm));
  return { direction, reach, sword: inPlane(blade).multiply(turn(0, 0, roll)) };
}

/** Poses the sword arm. As `bothHands` goes to 1, the sword moves before the chest and the left hand takes the hilt. */
export function wieldSword(pose: Pose, { direction, reach, sword }: Wield, bothHands: number): void {
  const hand = sword.clone().multiply(SWORD_IN_HAND.clone().invert());
  // An elbow hangs down and clear of the ribs. As far as that allows, it leads the cut and keeps the wrist straight.
  const leading = new Vector3(1, 0, 0).applyQuaternion(sword).cross(direction);
  leading.add(new Vector3(0, 0.6, 0).applyQuaternion(hand));
  const elbowward = (side: Side) =>
    new Vector3(0.75 * sideSign(side), -0.6, -0.1)
      .applyQuaternion(pose.orientation("upperChest"))
      .addScaledVector(leading, 0.6);

  followWithShoulder(pose, "R", direction);
  pose.partly(bothHands, ["clavicle.L"], () => followWithShoulder(pose, "L", direction));
  const wrist = pose
    .position("upperArm.R")
    .lerp(pose.position("upperArm.L"), 0.42 * bothHands)
    .addScaledVector(direction, reach);
  const leftFist = new Vector3(0, 0, SECOND_FIST).applyQuaternion(sword).add(fistCentre("R").applyQuaternion(hand));
  leftFist.add(wrist);
  // The left fist rolls round the hilt towards its own elbow.
  const fromElbow = leftFist.clone().sub(pose.position("upperArm.L")).addScaledVector(elbowward("L"), -0.15);
  const roll = 65 * fromElbow.normalize().applyQuaternion(sword.clone().invert()).x;
  const leftHand = sword
    .clone()
    .multiply(turn(0, 0, roll))
    .multiply(SWORD_IN_HAND.clone().invert());
  const wanted = leftFist.sub(fistCentre("L").applyQuaternion(leftHand));
  const leftWrist = withinArmsReach(pose, "L", wanted);
  // The sword goes no further than the left hand can follow.
  wrist.addScaledVector(leftWrist.clone().sub(wanted), bothHands);

  placeHand(pose, "R", wrist, hand, elbowward("R"));
  pose.grip("R", 1.1);
  pose.partly(bothHands, armJoints("L"), () => {
    placeHand(pose, "L", leftWrist, leftHand, elbowward("L"));
    pose.grip("L", 1.1);
  });
}

/** The nearest place to `wrist` that leaves the elbow a little bent. */
function withinArmsReach(pose: Pose, side: Side, wrist: Vector3): Vector3 {
  const shoulder = pose.position(`upperArm.${side}`);
  return wrist.clone().sub(shoulder).clampLength(0, 0.535).add(shoulder);
}

/** A shoulder comes forward and rises with its arm. */
function followWithShoulder(pose: Pose, side: Side, direction: Vector3): void {
  const { y, z } = direction.clone().applyQuaternion(pose.orientation("upperChest").invert());
  pose.rotate(`clavicle.${side}`, turn(0, -16 * z, 7 + 11 * y, side));
}

/** Puts a hand in place, relative to the root. */
export function placeHand(pose: Pose, side: Side, wrist: Vector3, rotation: Quaternion, elbowward: Vector3): void {
  reachArm(pose, side, withinArmsReach(pose, side, wrist), elbowward);
  orientHand(pose, side, rotation);
}

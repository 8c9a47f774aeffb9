import type { Quaternion } from "three";
import { type Pose, RELAXED_GRIP } from "../pose.ts";
import { type Side, turn } from "../skeleton.ts";

/** Degrees, the same for either side. All zero is an arm hanging straight with the palm to the thigh. */
export interface Arm {
  /** Forward from the shoulder. */
  readonly swing: number;
  /** Out to the side. */
  readonly spread: number;
  /** About the upper arm; positive carries a bent forearm outward. */
  readonly twist: number;
  readonly elbow: number;
  /** About the forearm; positive turns the palm forward. */
  readonly palm?: number;
  /** Towards the thumb. */
  readonly wrist?: number;
  readonly shrug?: number;
  /** The shoulder itself, forward. */
  readonly reach?: number;
  /** From 0 (flat) to 1 (a loose fist). */
  readonly grip?: number;
}

export function placeArm(pose: Pose, side: Side, arm: Arm): void {
  pose.rotate(`clavicle.${side}`, turn(0, -(arm.reach ?? 0), arm.shrug ?? 0, side));
  pose.rotate(`upperArm.${side}`, turn(-arm.swing, 0, arm.spread, side).multiply(turn(0, arm.twist, 0, side)));
  pose.rotate(`forearm.${side}`, turn(-arm.elbow, 0, 0).multiply(turn(0, arm.palm ?? 0, 0, side)));
  pose.rotate(`hand.${side}`, turn(-(arm.wrist ?? 0), 0, 0));
  pose.grip(side, arm.grip ?? RELAXED_GRIP);
}

/** Pitch, yaw and roll, as `turn` takes them. */
export type Angles = readonly [pitch: number, yaw: number, roll: number];

/** Orients hips, shoulders and head relative to the root, and spreads the differences along the spine and neck. */
export function orientTrunk(pose: Pose, hips: Quaternion, shoulders: Quaternion, head: Quaternion): void {
  pose.orient("hips", hips);
  pose.orient("spine", hips.clone().slerp(shoulders, 0.4));
  pose.orient("chest", hips.clone().slerp(shoulders, 0.8));
  pose.orient("upperChest", shoulders);
  pose.orient("neck", shoulders.clone().slerp(head, 0.5));
  pose.orient("head", head);
}

export function placeTrunk(pose: Pose, hips: Angles, shoulders: Angles, head: Angles): void {
  orientTrunk(pose, turn(...hips), turn(...shoulders), turn(...head));
}

import { Vector3 } from "three";
import type { AimFacts } from "../facts.ts";
import { reachArm } from "../motion/arm.ts";
import { placeTrunk } from "../motion/upper-body.ts";
import type { Pose } from "../pose.ts";
import { SIDES, turn } from "../skeleton.ts";
import { idleHips, idlePose } from "./standing.ts";

/** Wrists from midway between the shoulders, with +Z along the aim. The right hand points and the left cups it. */
const HANDS = {
  R: { wrist: new Vector3(-0.026, 0.055, 0.498), rotation: turn(-90, 0, 0), grip: 0.12 },
  L: { wrist: new Vector3(0.03, 0.015, 0.49), rotation: turn(-90, -12, 0).multiply(turn(0, 40, 0)), grip: 0.7 },
};

/** A two-handed pistol stance over the hips and legs of Idle's first frame. */
export function aimPose({ yaw, elevation }: AimFacts): Pose {
  const pose = idlePose(0);
  placeTrunk(pose, idleHips(0), [4 - 0.35 * elevation, 0.92 * yaw, 0], [4 - 0.85 * elevation, yaw, 3]);
  for (const side of SIDES) pose.rotate(`clavicle.${side}`, turn(0, -12, 3 + 0.1 * elevation, side));

  const aim = turn(-elevation, yaw, 0);
  const shoulders = pose.position("upperArm.L").lerp(pose.position("upperArm.R"), 0.5);
  for (const side of SIDES) {
    const { wrist, rotation, grip } = HANDS[side];
    const elbowward = new Vector3(0, -1, 0).applyQuaternion(turn(0, 0, 30, side)).applyQuaternion(aim);
    reachArm(pose, side, wrist.clone().applyQuaternion(aim).add(shoulders), elbowward);
    pose.orient(`hand.${side}`, aim.clone().multiply(rotation));
    pose.grip(side, grip);
  }
  return pose;
}

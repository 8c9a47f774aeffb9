import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import type { AimFacts } from "../facts.ts";
import { placeTrunk } from "../motion/upper-body.ts";
import type { Pose } from "../pose.ts";
import { neutralPosition, type Side, SIDES, turn } from "../skeleton.ts";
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

const UPPER_ARM = neutralPosition("upperArm").distanceTo(neutralPosition("forearm"));
const FOREARM = neutralPosition("forearm").distanceTo(neutralPosition("hand"));

/** A triangle's angle, in degrees, between the sides `a` and `b`. */
function corner(a: number, b: number, opposite: number): number {
  return Math.acos((a ** 2 + b ** 2 - opposite ** 2) / (2 * a * b)) * MathUtils.RAD2DEG;
}

/** Two-bone IK from the posed shoulder. The wrist's place and the way the elbow points are relative to the root. */
function reachArm(pose: Pose, side: Side, wrist: Vector3, elbowward: Vector3): void {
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

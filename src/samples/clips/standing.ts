import { curve, type Key, wave } from "../motion/curves.ts";
import { placeLeg, plantedFoot } from "../motion/leg.ts";
import { type Angles, type Arm, placeArm, placeTrunk } from "../motion/upper-body.ts";
import { Pose } from "../pose.ts";
import { type JointName, SIDES, sideSign, turn } from "../skeleton.ts";

const HANGING_ARM: Arm = { swing: -3, spread: 9, twist: -6, elbow: 16, palm: -12 };

// biome-ignore format: a row of keys
const BLINK: readonly Key[] = [[36 / 60, 0], [38 / 60, 1], [39 / 60, 1], [43 / 60, 0]];

/** The weight is centred at phase 0, the frame that additive clips are taken against. */
export function idleHips(phase: number): Angles {
  return [0, 0.8 * wave(phase, 0.25), 1.1 * wave(phase, 0.25)];
}

export function idlePose(phase: number): Pose {
  const pose = new Pose();
  const shift = wave(phase, 0.25);
  const breath = wave(phase, 0.45);
  pose.hipsPosition.x = 0.01 * shift;
  pose.hipsPosition.y -= 0.005;
  pose.hipsPosition.z = 0.015;
  placeTrunk(
    pose,
    idleHips(phase),
    [-0.5 - 1.1 * breath, -0.6 * shift, -0.3 * wave(phase, 0.3)],
    [1 - 0.7 * wave(phase, 0.55), 1.2 * wave(phase, 0.25), 0],
  );
  for (const side of SIDES) {
    placeLeg(pose, side, plantedFoot(side, 0.115 * sideSign(side), 0, 0, 9));
    placeArm(pose, side, {
      ...HANGING_ARM,
      swing: HANGING_ARM.swing - wave(phase, 0.5),
      elbow: HANGING_ARM.elbow + 1.5 * wave(phase, 0.58),
      spread: HANGING_ARM.spread - 0.6 * breath,
      shrug: 1.2 * breath,
    });
  }
  pose.face.blink = curve(BLINK, phase);
  return pose;
}

// Wave and Lean keep Idle's first hips and legs, so that adding them to a gait leaves its feet where they were.

export function wavePose(phase: number): Pose {
  const pose = idlePose(0);
  const beat = (lag: number) => wave(phase, lag, 3);
  const sway = wave(phase, 0.25);
  placeTrunk(
    pose,
    idleHips(0),
    [-2, -4 + sway, -4 - 0.8 * sway + 0.4 * beat(0.02)],
    [-2 + wave(phase, 0.1, 2), -3, 4 + 1.5 * sway],
  );
  placeArm(pose, "L", { ...HANGING_ARM, swing: -6, spread: 13 - sway, elbow: 19 + 2 * sway });
  placeArm(pose, "R", {
    swing: 46,
    spread: 39 + 3 * beat(-0.02),
    twist: 35 + 15 * beat(0),
    elbow: 106 - 7 * beat(0),
    palm: -40 + 6 * beat(0),
    wrist: -13 * beat(0.05),
    shrug: 9,
    grip: 0.04,
  });
  pose.face.smile = 1;
  pose.face.browUp = 0.6 + 0.25 * sway;
  pose.face.jawOpen = 0.2 + 0.1 * sway;
  return pose;
}

/** Leans to the character's left. */
export function leanPose(): Pose {
  const pose = idlePose(0);
  const roll = (joint: JointName, degrees: number) =>
    pose.rotate(joint, pose.rotation(joint).multiply(turn(0, 0, degrees)));
  roll("spine", -8);
  roll("chest", -8);
  roll("upperChest", -4);
  roll("neck", 4);
  roll("head", 5);
  // The lower arm hangs clear of the hip, and the upper one stays near the body.
  roll("upperArm.L", 15);
  roll("upperArm.R", 6);
  return pose;
}

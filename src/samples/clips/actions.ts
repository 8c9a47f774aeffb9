import { MathUtils } from "three";
import { JUMP } from "../facts.ts";
import { curve, type Key, wave } from "../motion/curves.ts";
import { placeLeg, plantedFoot } from "../motion/leg.ts";
import { placeArm, placeTrunk } from "../motion/upper-body.ts";
import { Pose } from "../pose.ts";
import { SIDES, sideSign } from "../skeleton.ts";

/** A whole-body attitude over Idle's footprints. Metres and degrees. */
const STANDING = {
  /** How far the hips are below standing height, and ahead of the ankles. */
  sink: 0.005,
  ahead: 0.015,
  hips: 0,
  shoulders: 0,
  head: 1,
  twist: 0,
  heelLift: 0,
  /** How far the feet are drawn up, and the left put ahead of the right. */
  tuck: 0,
  stride: 0,
  swing: -3,
  /** How much further forward the right arm is than the left. */
  scissor: 0,
  spread: 9,
  elbow: 16,
  shrug: 0,
  grip: 0.3,
};

type Attitude = typeof STANDING;
type Attitudes = readonly (readonly [phase: number, attitude: Partial<Attitude>])[];

function between(keys: Attitudes, phase: number): Attitude {
  const parts = (Object.keys(STANDING) as (keyof Attitude)[]).map((part) => {
    const values = keys.map(([at, attitude]): Key => [at, attitude[part] ?? STANDING[part]]);
    return [part, curve(values, phase)];
  });
  return Object.fromEntries(parts) as Attitude;
}

/** `height` lifts the whole body off the floor. */
function poseOf(attitude: Attitude, height = 0): Pose {
  const { sink, ahead, hips, shoulders, head, twist, heelLift, tuck, stride, swing, scissor, ...arm } = attitude;
  const pose = new Pose();
  pose.hipsPosition.y += height - sink;
  pose.hipsPosition.z = ahead;
  placeTrunk(pose, [hips, twist / 3, 0], [shoulders, twist, 0], [head, twist / 2, 0]);
  for (const side of SIDES) {
    const sign = sideSign(side);
    const foot = plantedFoot(side, 0.115 * sign, stride * sign, heelLift, 9);
    foot.ankle.y += height + tuck * (1 + 0.35 * sign);
    placeLeg(pose, side, { ...foot, toeBend: foot.toeBend * (1 - MathUtils.smoothstep(height + tuck, 0, 0.12)) });
    placeArm(pose, side, { ...arm, swing: swing - (scissor * sign) / 2, twist: -6, palm: -12 });
  }
  return pose;
}

const TOUCHDOWN = {
  sink: -0.005,
  hips: 5,
  shoulders: 8,
  head: 8,
  heelLift: 24,
  swing: 24,
  spread: 36,
  elbow: 38,
  shrug: 4,
};

// biome-ignore format: a row per key
const JUMP_KEYS: Attitudes = [
  [0, {}],
  [0.17, { sink: 0.17, ahead: -0.06, hips: 24, shoulders: 34, head: 12, swing: -38, spread: 14, elbow: 24, grip: 0.7 }],
  [JUMP.takeOff / JUMP.duration, { sink: -0.055, ahead: 0.04, hips: 4, shoulders: 5, head: -6, heelLift: 42, swing: 48, spread: 16, elbow: 62, shrug: 5, grip: 0.9 }],
  [0.64, { sink: -0.03, hips: 2, shoulders: 8, head: 0, heelLift: 34, tuck: 0.17, stride: 0.07, swing: 52, scissor: 30, spread: 30, elbow: 72, shrug: 8, grip: 0.7 }],
  [1, TOUCHDOWN],
];

const GRAVITY = 9.81;

/** From standing to touching down again. The flight is in the pose, so that it shows without a game's physics. */
export function jumpPose(phase: number): Pose {
  const airborne = Math.max(0, phase * JUMP.duration - JUMP.takeOff);
  const height = (GRAVITY / 2) * airborne * (JUMP.duration - JUMP.takeOff - airborne);
  return poseOf(between(JUMP_KEYS, phase), Math.max(0, height));
}

/** A loop for a longer fall, with the feet just clear of where the floor will be. */
export function fallPose(phase: number): Pose {
  const pedal = wave(phase, 0);
  const pose = poseOf({
    ...STANDING,
    ...TOUCHDOWN,
    sink: -0.05,
    head: 14,
    twist: 5 * wave(phase, 0.1),
    heelLift: 30,
    tuck: 0.1 + 0.02 * wave(phase, 0.1, 2),
    stride: 0.11 * pedal,
    swing: 14,
    scissor: 36 * wave(phase, 0.08),
    spread: 62 + 7 * wave(phase, 0.15, 2),
    shrug: 10,
    grip: 0.1,
  });
  pose.face.browUp = 1;
  pose.face.jawOpen = 0.4;
  return pose;
}

// biome-ignore format: a row per key
const LAND_KEYS: Attitudes = [
  [0, TOUCHDOWN],
  [0.11, { sink: 0.13, ahead: -0.03, hips: 16, shoulders: 22, head: 12, swing: 24, spread: 30, elbow: 42 }],
  [0.3, { sink: 0.22, ahead: -0.075, hips: 27, shoulders: 38, head: 18, swing: 30, spread: 20, elbow: 48, grip: 0.5 }],
  [1, {}],
];

export function landPose(phase: number): Pose {
  return poseOf(between(LAND_KEYS, phase));
}

export function crouchPose(phase: number): Pose {
  const breath = wave(phase, 0.45);
  return poseOf({
    ...STANDING,
    sink: 0.3 + 0.004 * breath,
    ahead: -0.09,
    hips: 27,
    shoulders: 38 - 1.2 * breath,
    head: 6,
    twist: 6 + 1.5 * wave(phase, 0.25),
    stride: 0.07,
    swing: 26,
    scissor: 14,
    spread: 16,
    elbow: 66 + 2 * wave(phase, 0.58),
    shrug: 1.2 * breath,
    grip: 0.6,
  });
}

// biome-ignore format: a row per key
const HIT_KEYS: Attitudes = [
  [0, {}],
  [0.17, { sink: 0.035, ahead: -0.04, hips: -5, shoulders: -17, head: -8, twist: 16, swing: 12, scissor: 20, spread: 24, elbow: 44, shrug: 9, grip: 0.1 }],
  [0.28, { sink: 0.06, ahead: -0.07, hips: -3, shoulders: -14, head: -22, twist: 19, swing: 20, scissor: 22, spread: 27, elbow: 58, shrug: 10, grip: 0.3 }],
  [0.6, { sink: 0.06, ahead: -0.03, hips: 9, shoulders: 13, head: 14, twist: 4, swing: 12, spread: 14, elbow: 44, shrug: 3, grip: 0.7 }],
  [1, {}],
];

// biome-ignore format: a row of keys
const WINCE: readonly Key[] = [[0, 0], [0.11, 1], [0.5, 1], [0.8, 0]];

/** A blow to the chest from the front, taken without a step. */
export function hitPose(phase: number): Pose {
  const pose = poseOf(between(HIT_KEYS, phase));
  pose.face.blink = curve(WINCE, phase);
  pose.face.jawOpen = 0.6 * curve(WINCE, phase);
  return pose;
}

import { MathUtils } from "three";
import { GAITS, GUARD_GAITS } from "../../facts.ts";
import { type Attitude, placeArms } from "../../motion/attitude.ts";
import { curve, type Key, wave } from "../../motion/curves.ts";
import { withinReach } from "../../motion/footsteps.ts";
import { type Gait, gaitFoot, gaitPose } from "../../motion/gait.ts";
import { type FootPlacement, placeLeg } from "../../motion/leg.ts";
import { type Move, moveBody, moveFoot, stepTo } from "../../motion/move.ts";
import { wieldOf, wieldSword } from "../../motion/sword-arm.ts";
import { placeTrunk } from "../../motion/upper-body.ts";
import type { Pose } from "../../pose.ts";
import { JOINTS, type Side, SIDES } from "../../skeleton.ts";
import { RUN, WALK, WALK_BACKWARD } from "../gaits.ts";
import { ONE_HANDED } from "./stances.ts";

export const ADVANCE: Gait = {
  ...WALK,
  ...GUARD_GAITS.Advance,
  feet: {
    track: 0.11,
    toeOut: 8,
    lead: 0.27,
    // biome-ignore format: a row of keys
    pitch: [[0, -12], [3 / 28, 0], [9 / 28, 0], [0.48, 18], [16 / 28, 42], [0.65, 46], [0.84, 12], [0.95, -9], [1, -12]],
    swingTravel: [],
    // biome-ignore format: a row of keys
    swingKnee: [[0.72, 86], [0.88, 66]],
  },
  hips: { crouch: 0.085, bob: 0.01, lowest: 0.06, sway: 0.02, pitch: 7, twist: 5, drop: 2 },
};

export const RETREAT: Gait = {
  ...WALK_BACKWARD,
  ...GUARD_GAITS.Retreat,
  feet: {
    track: 0.11,
    toeOut: 8,
    lead: 0.29,
    // biome-ignore format: a row of keys
    pitch: [[0, 24], [0.1, 12], [6 / 28, 0], [13 / 28, 0], [16 / 28, -7], [0.64, -6], [0.82, 14], [0.95, 23], [1, 24]],
    swingTravel: [],
    // biome-ignore format: a row of keys
    swingKnee: [[0.73, 64], [0.86, 76]],
  },
  hips: { crouch: 0.085, bob: 0.009, lowest: 0.08, sway: 0.02, pitch: 7, twist: -4, drop: 2 },
};

/** A gait's legs under a stance, which rides them with a little lag. */
export function guardWalkPose(gait: Gait, stance: Attitude, phase: number): Pose {
  const pose = gaitPose(gait, phase);
  const hips = pose.rotation("hips");
  const [bounce, sway] = [wave(phase, 0.14, 2), wave(phase, 0.05)];
  const { chest, head, cut, free, bothHands } = stance;
  placeTrunk(pose, [gait.hips.pitch, 0, 0], [chest[0] + 0.8 * bounce, chest[1] + 2 * sway, 0], head);
  const spine = pose.orientation("spine");
  pose.rotate("hips", hips);
  pose.orient("spine", spine);
  placeArms(pose, {
    free: [free[0] - 5 * sway, free[1], free[2], free[3]],
    wield: wieldOf([cut[0] + 2 * sway, cut[1] - 1.5 * bounce, cut[2] - 2 * wave(phase, 0.2, 2), cut[3]]),
    bothHands,
  });
  return pose;
}

/** The run, with the sword carried low and swung less than the free arm. */
export function armedRunPose(phase: number): Pose {
  const pose = gaitPose(RUN, phase);
  const [arm, blade] = [wave(phase, 0.9), wave(phase, 0.96)];
  wieldSword(pose, wieldOf([-16, -92 + 26 * arm, 16 + 20 * blade, 0.44 - 0.02 * arm]), 0);
  return pose;
}

/** A move that turns into the run, or out of it. */
export interface RunMove extends Move {
  /** The run's phase, once the root has gone so far. */
  readonly phaseAt: (travelled: number) => number;
  /** The run's share in the upper body and in each foot. A foot changes over while it is in the air. */
  readonly running: Readonly<Record<"body" | Side, readonly Key[]>>;
}

const STRIDE = GAITS.Run.speed * GAITS.Run.duration;
/** How far the root has gone when the start's first step lands, half a stride before its end. */
const FIRST_STEP = 0.45;

/** From guard to the first frame of the run. */
export const RUN_START: RunMove = {
  stance: ONE_HANDED,
  // biome-ignore format: a row per key
  keys: [
    [0, {}],
    [0.16, { at: [0.03, -0.14, 0.13], hips: [20, -14, 0], chest: [27, -12, 0], head: [10, 0, 0], cut: [-12, -84, 22, 0.43], free: [32, 18, -12, 90] }],
    [1 / 3, { at: [0, -0.12, 0.5], hips: [24, 4, 0], chest: [31, -12, 0], head: [12, 0, 0], cut: [-16, -112, 2, 0.45], free: [44, 14, -10, 96] }],
    [0.53, { at: [0, -0.07, 1.15], hips: [18, 0, 0], chest: [24, 4, 0], head: [10, 0, 0], cut: [-16, -84, 18, 0.44], free: [-14, 15, -8, 86] }],
    [22 / 30, { at: [0, -0.06, FIRST_STEP + STRIDE / 2] }],
  ],
  steps: {
    L: [{ lift: 0.31, land: 0.7, to: [0.06, 2.1, 5], height: 0.3 }],
    R: [{ lift: 0.08, land: 1 / 3, to: [-RUN.feet.track, FIRST_STEP + RUN.feet.lead, 5], height: 0.14 }],
  },
  // biome-ignore format: a row of keys
  travel: [[0, 0], [1 / 3, FIRST_STEP], [22 / 30, FIRST_STEP + STRIDE / 2]],
  speeds: [0, GAITS.Run.speed],
  phaseAt: (travelled) => 0.5 + (travelled - FIRST_STEP) / STRIDE,
  // biome-ignore format: a row of keys
  running: { body: [[0.25, 0], [0.66, 1]], L: [[0.31, 0], [0.56, 1]], R: [[0.2, 0], [1 / 3, 1]] },
};

/** From the moment that the run has left the floor, to guard. It brakes on the foot that would have landed next. */
export function runStop(braking: Side): RunMove {
  const isLeft = braking === "L";
  const distance = isLeft ? 0.78 : 1.1;
  const swinging = stepTo(braking, distance, -0.3, 0.17, { height: 0.12 });
  const following = stepTo(isLeft ? "R" : "L", distance, -0.02, 0.34, { height: 0.2 });
  // biome-ignore format: a row of keys
  const [first, second]: [Key[], Key[]] = [[[0, 1], [0.17, 0]], [[0.04, 1], [0.3, 0]]];
  return {
    stance: ONE_HANDED,
    // biome-ignore format: a row per key
    keys: [
      [0, { at: [0, -0.04, 0.1], hips: [8, 0, 0] }],
      [0.16, { at: [0, -0.11, 0.57], hips: [-2, -10, 0], chest: [-2, -6, 0], cut: [-14, -70, 34, 0.45], free: [22, 32, -8, 66] }],
      [0.36, { at: [0, -0.22, distance - 0.02], hips: [12, -24, 0], chest: [17, -14, 0], head: [8, -2, 0], cut: [-8, -46, 34, 0.47], free: [32, 32, -12, 70] }],
      [0.5, { at: [0, -0.19, distance + 0.04], hips: [13, -26, 0], chest: [19, -15, 0], head: [8, -2, 0], cut: [-5, -52, 34, 0.45] }],
      [0.8, { at: [-0.01, -0.1, distance] }],
    ],
    steps: isLeft ? { L: [swinging], R: [following] } : { L: [following], R: [swinging] },
    // biome-ignore format: a row of keys
    travel: [[0, 0], [0.16, 0.56], [0.42, distance]],
    speeds: [GAITS.Run.speed, 0],
    phaseAt: (travelled) => GAITS.Run.stance + 1 / 22 + (isLeft ? 0.5 : 0) + travelled / STRIDE,
    // biome-ignore format: a row of keys
    running: { body: [[0, 1], [0.24, 0]], L: isLeft ? first : second, R: isLeft ? second : first },
  };
}

function mixFeet(from: FootPlacement, to: FootPlacement, weight: number): FootPlacement {
  return {
    ankle: from.ankle.clone().lerp(to.ankle, weight),
    pitch: MathUtils.lerp(from.pitch, to.pitch, weight),
    toeOut: MathUtils.lerp(from.toeOut, to.toeOut, weight),
    kneeOut: MathUtils.lerp(from.kneeOut ?? 0, to.toeOut / 2, weight),
    toeBend: MathUtils.lerp(from.toeBend, to.toeBend, weight),
  };
}

export function runMovePose(move: RunMove, time: number): Pose {
  const pose = moveBody(move, time);
  const phase = move.phaseAt(pose.rootPosition.z) % 1;
  const run = armedRunPose(phase);
  const weight = curve(move.running.body, time);
  pose.hipsPosition.lerp(run.hipsPosition, weight);
  for (const { name } of JOINTS) pose.rotate(name, pose.rotation(name).slerp(run.rotation(name), weight));
  for (const side of SIDES) {
    const share = curve(move.running[side], time);
    const foot = mixFeet(moveFoot(move, pose, side, time), gaitFoot(RUN, side, phase), share);
    placeLeg(pose, side, withinReach(foot, pose.position(`thigh.${side}`)));
  }
  return pose;
}

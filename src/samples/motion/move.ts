import { MathUtils, Vector3 } from "three";
import type { Pose } from "../pose.ts";
import { type Side, SIDES, sideSign, turn } from "../skeleton.ts";
import { type Attitude, momentAt, upperBodyPose } from "./attitude.ts";
import { curve, type Key } from "./curves.ts";
import { followSteps, footOver, type Footprint, moved, type Step, withinReach } from "./footsteps.ts";
import { type FootPlacement, placeLeg } from "./leg.ts";

/** Every move starts and ends on these footprints, so that one can follow another without a foot sliding. */
export const GUARD_FEET: Readonly<Record<Side, Footprint>> = { L: [0.13, 0.2, 4], R: [-0.16, -0.2, 36] };

/**
 * A clip that is keyed pose by pose. Hips and footprints are placed on the floor, and not relative to the root, so a
 * planted foot stays put however the root moves. Times are in seconds.
 */
export interface Move {
  readonly stance: Attitude;
  /** Each gives what differs from the stance. The last ends the clip. */
  readonly keys: readonly (readonly [time: number, attitude: Partial<Attitude>])[];
  readonly steps?: Readonly<Record<Side, readonly Step[]>>;
  /** How far forward the root is. */
  readonly travel?: readonly Key[];
  /** The root's speed at the first and the last key of `travel`. */
  readonly speeds?: readonly [start: number, end: number];
  /** Degrees to the left. The root stays still in the file, and a graph turns it at an even `turnRate`. */
  readonly turn?: number;
  /** Changes the upper body before the legs are fitted to it. */
  readonly adjust?: (pose: Pose, time: number) => void;
}

export function durationOf({ keys }: Move): number {
  return keys.at(-1)?.[0] ?? 0;
}

/** A step onto the guard's footprint, as it lies once the character has gone so far forward. */
export function stepTo(side: Side, forward: number, lift: number, land: number, more?: Partial<Step>): Step {
  return { lift, land, to: moved(GUARD_FEET[side], side, forward), ...more };
}

function rootYaw(move: Move, time: number): number {
  return ((move.turn ?? 0) * time) / durationOf(move);
}

function moment({ keys, stance }: Move, time: number) {
  return momentAt(
    keys.map(([at, attitude]) => [at, { ...stance, ...attitude }]),
    time,
  );
}

/** The root and everything from the hips up. */
export function moveBody(move: Move, time: number): Pose {
  const pose = upperBodyPose(moment(move, time));
  const unturn = turn(0, -rootYaw(move, time), 0);
  pose.rootPosition.z = curve(move.travel ?? [], time, ...(move.speeds ?? [0, 0]));
  pose.hipsPosition.sub(pose.rootPosition).applyQuaternion(unturn);
  pose.rotate("hips", pose.rotation("hips").premultiply(unturn));
  move.adjust?.(pose, time);
  return pose;
}

/** Where a foot is under that body, relative to the root. */
export function moveFoot(move: Move, body: Pose, side: Side, time: number): FootPlacement {
  const { print, height } = followSteps(GUARD_FEET[side], move.steps?.[side] ?? [], time);
  const fromRoot = moved(print, side, -body.rootPosition.z, -rootYaw(move, time));
  const foot = footOver(side, fromRoot, height, body.position(`thigh.${side}`));
  const across = new Vector3(1, 0, 0).applyQuaternion(body.rotation("hips"));
  const hipsOut = Math.atan2(-across.z, across.x) * MathUtils.RAD2DEG * sideSign(side);
  // A knee points between its foot and the hips, and follows the hips more as the heel lets go.
  return { ...foot, kneeOut: MathUtils.lerp(foot.toeOut, hipsOut, 0.2 + foot.pitch / 150) };
}

export function movePose(move: Move, time: number): Pose {
  const pose = moveBody(move, time);
  const { tuck: angles } = moment(move, time);
  for (const side of SIDES) {
    placeLeg(pose, side, withinReach(moveFoot(move, pose, side, time), pose.position(`thigh.${side}`)));
    const { tuck } = followSteps(GUARD_FEET[side], move.steps?.[side] ?? [], time);
    const [hip, knee] = side === "L" ? [angles[0], angles[1]] : [angles[2], angles[3]];
    pose.partly(tuck, [`thigh.${side}`, `shin.${side}`, `foot.${side}`, `toe.${side}`], () => {
      pose.rotate(`thigh.${side}`, turn(0, 6, 0, side).multiply(turn(-hip, 0, 0)));
      pose.rotate(`shin.${side}`, turn(knee, 0, 0));
      pose.rotate(`foot.${side}`, turn(12, 0, 0));
      pose.rotate(`toe.${side}`, turn(0, 0, 0));
    });
  }
  return pose;
}

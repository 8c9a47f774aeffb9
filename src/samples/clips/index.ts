import { type Gait, gaitPose } from "../motion/gait.ts";
import type { Pose } from "../pose.ts";
import { RUN, WALK, WALK_BACKWARD } from "./gaits.ts";
import { idlePose, leanPose, wavePose } from "./standing.ts";

export interface Clip {
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
  /** The pose at a phase from 0 to 1. */
  readonly poseAt: (phase: number) => Pose;
}

function gaitClip(name: string, gait: Gait): Clip {
  return { name, duration: gait.duration, poseAt: (phase) => gaitPose(gait, phase) };
}

export const CLIPS: readonly Clip[] = [
  { name: "Idle", duration: 2, poseAt: idlePose },
  gaitClip("Walk", WALK),
  gaitClip("Run", RUN),
  gaitClip("WalkBackward", WALK_BACKWARD),
  { name: "Wave", duration: 2, poseAt: wavePose },
  { name: "Lean", duration: 1, poseAt: leanPose },
];

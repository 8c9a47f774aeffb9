import { AIMS, GAITS, JUMP } from "../facts.ts";
import { type Gait, gaitPose } from "../motion/gait.ts";
import { GET_UP_SECONDS, type GetUp, getUpPose } from "../motion/get-up.ts";
import type { Pose } from "../pose.ts";
import { crouchPose, fallPose, hitPose, jumpPose, landPose } from "./actions.ts";
import { aimPose } from "./aims.ts";
import { CROUCH_WALK, RUN, WALK, WALK_BACKWARD } from "./gaits.ts";
import { FACE_DOWN, FACE_UP } from "./get-ups.ts";
import { idlePose, leanPose, wavePose } from "./standing.ts";
import { backwardDiagonal, forwardDiagonal, sideStep } from "./strafes.ts";

export interface Clip {
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
  /** For a clip that is too quick for `KEYS_PER_SECOND`. */
  readonly keysPerSecond?: number;
  /** For a long clip: rotations are stored in 16 bits, at half the size. */
  readonly quantized?: boolean;
  /** The pose at a phase from 0 to 1. */
  readonly poseAt: (phase: number) => Pose;
}

function gaitClip(name: string, gait: Gait): Clip {
  return { name, duration: gait.duration, poseAt: (phase) => gaitPose(gait, phase) };
}

function getUpClip(name: string, getUp: GetUp): Clip {
  return { name, duration: GET_UP_SECONDS, poseAt: (phase) => getUpPose(getUp, phase * GET_UP_SECONDS, idlePose(0)) };
}

export const CLIPS: readonly Clip[] = [
  { name: "Idle", duration: 2, poseAt: idlePose },
  gaitClip("Walk", WALK),
  gaitClip("Run", RUN),
  gaitClip("WalkBackward", WALK_BACKWARD),
  { name: "Wave", duration: 2, poseAt: wavePose },
  { name: "Lean", duration: 1, poseAt: leanPose },
  gaitClip("StrafeLeft", sideStep(GAITS.StrafeLeft)),
  gaitClip("StrafeRight", sideStep(GAITS.StrafeRight)),
  gaitClip("StrafeForwardLeft", forwardDiagonal(GAITS.StrafeForwardLeft)),
  gaitClip("StrafeForwardRight", forwardDiagonal(GAITS.StrafeForwardRight)),
  gaitClip("StrafeBackwardLeft", backwardDiagonal(GAITS.StrafeBackwardLeft)),
  gaitClip("StrafeBackwardRight", backwardDiagonal(GAITS.StrafeBackwardRight)),
  ...Object.entries(AIMS).map(([name, aim]) => ({ name, duration: 1, poseAt: () => aimPose(aim) })),
  { name: "Crouch", duration: 2, poseAt: crouchPose },
  gaitClip("CrouchWalk", CROUCH_WALK),
  { name: "Jump", duration: JUMP.duration, poseAt: jumpPose },
  { name: "Fall", duration: 1, poseAt: fallPose },
  { name: "Land", duration: 0.6, poseAt: landPose },
  { name: "Hit", duration: 0.6, poseAt: hitPose },
  getUpClip("GetUpFaceUp", FACE_UP),
  getUpClip("GetUpFaceDown", FACE_DOWN),
];

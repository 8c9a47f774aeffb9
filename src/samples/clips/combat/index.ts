import { GAITS, GUARD_GAITS } from "../../facts.ts";
import type { Attitude } from "../../motion/attitude.ts";
import { type Gait, gaitPose } from "../../motion/gait.ts";
import { GET_UP_SECONDS, type GetUp, getUpPose } from "../../motion/get-up.ts";
import { durationOf, type Move, movePose } from "../../motion/move.ts";
import type { Clip } from "../index.ts";
import { ROLL, VAULT } from "./acrobatics.ts";
import { CHARGE, LUNGE, SLASH_1, SLASH_2, SLASH_3, TWO_HANDED_SLASHES } from "./attacks.ts";
import { ARMED_FACE_DOWN, ARMED_FACE_UP } from "./get-ups.ts";
import { STAGGER, turnInPlace } from "./reactions.ts";
import { BLOCK, guard, ONE_HANDED, TWO_HANDED } from "./stances.ts";
import {
  ADVANCE,
  armedRunPose,
  guardWalkPose,
  RETREAT,
  RUN_START,
  type RunMove,
  runMovePose,
  runStop,
} from "./travelling.ts";

/** A blade turns by up to 35° in a sixtieth of a second, and planted feet would wander between sparser keys. */
const QUICK = 60;

function moveClip(name: string, move: Move, keysPerSecond = QUICK): Clip {
  const duration = durationOf(move);
  return { name, duration, keysPerSecond, poseAt: (phase) => movePose(move, phase * duration) };
}

function runMoveClip(name: string, move: RunMove): Clip {
  const duration = durationOf(move);
  return { name, duration, keysPerSecond: QUICK, poseAt: (phase) => runMovePose(move, phase * duration) };
}

/** A walk starts with its feet as they are in guard: going back, that is as the right foot lands. */
function walkClip(name: string, gait: Gait, stance: Attitude): Clip {
  const start = gait.heading === 0 ? 0 : 0.5;
  const poseAt = (phase: number) => {
    const pose = guardWalkPose(gait, stance, start + phase);
    pose.rootPosition.sub(gaitPose(gait, start).rootPosition);
    return pose;
  };
  return { name, duration: gait.duration, poseAt };
}

function getUpClip(name: string, getUp: GetUp): Clip {
  const standing = movePose(guard(ONE_HANDED, 2), 0);
  return { name, duration: GET_UP_SECONDS, poseAt: (phase) => getUpPose(getUp, phase * GET_UP_SECONDS, standing) };
}

function turnClips(prefix: string, stance: Attitude): Clip[] {
  return [
    moveClip(`${prefix}TurnLeft`, turnInPlace(stance, 90, 0.75), 40),
    moveClip(`${prefix}TurnRight`, turnInPlace(stance, -90, 0.75), 40),
    moveClip(`${prefix}TurnAround`, turnInPlace(stance, 180, 1.2), 40),
  ];
}

export const COMBAT_CLIPS: readonly Clip[] = [
  moveClip("Guard", guard(ONE_HANDED, 2), 15),
  walkClip("Advance", ADVANCE, ONE_HANDED),
  walkClip("Retreat", RETREAT, ONE_HANDED),
  ...turnClips("", ONE_HANDED),
  ...[SLASH_1, SLASH_2, SLASH_3].map((move, index) => moveClip(`Slash${index + 1}`, move)),
  moveClip("Lunge", LUNGE),
  moveClip("Charge", CHARGE),
  moveClip("Block", BLOCK, 15),
  moveClip("Stagger", STAGGER),
  getUpClip("GetUpFaceUp", ARMED_FACE_UP),
  getUpClip("GetUpFaceDown", ARMED_FACE_DOWN),
  moveClip("Roll", ROLL),
  moveClip("Vault", VAULT),
  runMoveClip("RunStart", RUN_START),
  { name: "Run", duration: GAITS.Run.duration, poseAt: armedRunPose },
  runMoveClip("RunStopLeft", runStop("L")),
  runMoveClip("RunStopRight", runStop("R")),
  moveClip("TwoHandGuard", guard(TWO_HANDED, 2.6), 15),
  walkClip("TwoHandAdvance", { ...ADVANCE, ...GUARD_GAITS.TwoHandAdvance }, TWO_HANDED),
  walkClip("TwoHandRetreat", { ...RETREAT, ...GUARD_GAITS.TwoHandRetreat }, TWO_HANDED),
  ...turnClips("TwoHand", TWO_HANDED),
  ...TWO_HANDED_SLASHES.map((move, index) => moveClip(`TwoHandSlash${index + 1}`, move)),
];

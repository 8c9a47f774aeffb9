import { additiveTracks } from "../rig/clips/additive.ts";
import { bendPath } from "../rig/clips/bend-path.ts";
import { closeLoop } from "../rig/clips/close-loop.ts";
import { findLimb } from "../rig/limbs/find-limb.ts";
import { forkAboveLegs, shinBelowHip } from "../rig/limbs/loose-legs.ts";
import { JointTimes } from "./blending/joint-times.ts";
import { acceptEmptyStates } from "./compile/empty-states.ts";
import { playingInput, sharedByStates } from "./compile/play-layer-input.ts";
import { PoseValues } from "./compile/pose-values.ts";
import type { RareFeatures } from "./compile/rare-features.ts";
import { rareCondition } from "./compile-machine/rare-conditions.ts";
import { playInSlot } from "./instance/play-in-slot.ts";
import { Reflector } from "./poses/reflector.ts";

/** The compiler is handed these, so that `loadGraph` can fetch them only for a graph that `needsRareFeatures`. */
export const rareFeatures: RareFeatures = {
  acceptEmptyStates,
  additiveTracks,
  bendPath,
  closeLoop,
  findLimb,
  forkAboveLegs,
  JointTimes,
  playingInput,
  playInSlot,
  PoseValues,
  rareCondition,
  Reflector,
  sharedByStates,
  shinBelowHip,
};

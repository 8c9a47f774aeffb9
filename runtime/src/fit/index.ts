// Reading a body, and every guess about it: for tools, and for games that fit a player's own avatar.
export { lineage } from "./body/hierarchy.ts";
export { plainName } from "./body/joint-labels.ts";
export type { Body, Leg, Limbs } from "./body/parts.ts";
export { readBody } from "./body/read-body.ts";
export { type MirrorPair, nameWords, pairBySide, readSides, type Side, sideOfWord } from "./body/sides.ts";
export { checkFit } from "./check/check-fit.ts";
export { guessGrounding } from "./entry/grounding.ts";
export { guessGroundLegs } from "./guess/ground-legs.ts";
export { ambiguousJoints, type JointMatch, matchJoints, matchNames } from "./guess/match-joints.ts";
export { guessMirrorPairs } from "./guess/mirror.ts";
export { rootMotionFrom, rootMotionVelocity } from "./guess/root-motion.ts";
export { type CharacterSettings, guessSettings } from "./guess/settings.ts";
export { boneLengths, strideRatio } from "./guess/size.ts";
export { guessSkeleton } from "./entry/skeleton.ts";
export { isSameSkeleton } from "../rig/same-skeleton.ts";
export { type Stance, upright } from "./guess/stance.ts";
export { type ClipCarrying, carryClips, type PlacedRig } from "./graph/carry-clips.ts";
export { carryJoints } from "./graph/carry-joints.ts";
export { type ClipFile, fitClipFile, refitClipFiles } from "./graph/fit-clip-file.ts";
export { type FittedGraph, fitGraph } from "./graph/fit-graph.ts";
export {
  clipsOfFile,
  filesOfSkeleton,
  skeletonOfFile,
  storedMatch,
  storedScale,
  storedStance,
} from "./graph/stored.ts";
export { isUnrigged, NO_SKELETON } from "./body/unrigged.ts";
export { carryRagdoll } from "./graph/carry-ragdoll.ts";
export { fitRagdoll } from "./ragdoll/fit-ragdoll.ts";
export { changeVelocities, scaleVelocities } from "./graph/velocities.ts";

// Reading a body, and every guess about it: for tools, and for games that fit a player's own avatar.
export { lineage } from "./body/hierarchy.ts";
export { plainName } from "./body/joint-labels.ts";
export type { Body, Leg, Limbs } from "./body/parts.ts";
export { readBody } from "./body/read-body.ts";
export { type MirrorPair, nameWords, pairBySide, readSides, type Side, sideOfWord } from "./body/sides.ts";
export { checkFit } from "./check-fit.ts";
export { guessGrounding } from "./grounding.ts";
export { ambiguousJoints, type JointMatch, matchJoints, matchNames } from "./match-joints.ts";
export { guessMirrorPairs } from "./mirror.ts";
export { rootMotionFrom, rootMotionVelocity } from "./root-motion.ts";
export { type CharacterSettings, guessSettings } from "./settings.ts";
export { boneLengths, strideRatio } from "./size.ts";
export { guessSkeleton } from "./skeleton.ts";
export { isSameSkeleton } from "../rig/same-skeleton.ts";
export { type Stance, upright } from "./stance.ts";
export { type ClipCarrying, carryClips, type PlacedRig } from "./carry-clips.ts";
export { carryJoints } from "./carry-joints.ts";
export { type ClipFile, fitClipFile, refitClipFiles } from "./fit-clip-file.ts";
export { type FittedGraph, fitGraph } from "./fit-graph.ts";
export {
  clipsOfFile,
  filesOfSkeleton,
  skeletonOfFile,
  storedMatch,
  storedScale,
  storedStance,
} from "./stored.ts";
export { isUnrigged, NO_SKELETON } from "./unrigged.ts";
export { changeVelocities, scaleVelocities } from "./velocities.ts";

import { FOOT_LOCK } from "../../format/document.ts";
import type { Compilation } from "../../graph/compile/compilation.ts";
import { clamp, longestSide } from "../../rig/measures.ts";
import { restPose, toModelSpace } from "../../rig/pose.ts";
import type { Rig } from "../../rig/rig.ts";
import type { PlayedClip } from "./played-clips.ts";

/** Springs swing several times as far as what shakes them. */
const UNDER_SPRINGS = 1 / 8;
/** A locked foot keeps the error of the moment when it was planted, and that of the present pose adds to it. */
const UNDER_FOOT_LOCK = 1 / 4;
/** Motion Matching locks feet too. But past so many seconds of takes, finer keys would add megabytes for a millimetre. */
const LONG_TAKES = 300;
/** In metres. A camera comes closer to a character that is smaller. */
const PERSON = 1.75;
const LEAST_BY_SIZE = 1 / 2;

/** How much of the named error a graph's clips may have. */
export function shareOfError(rig: Rig, compilations: readonly Compilation[], clips: readonly PlayedClip[]): number {
  const types = new Set(compilations.flatMap(({ records }) => records.map(({ node }) => node.type.type)));
  const takeSeconds = clips.reduce(
    (sum, { clip, surveys }) => sum + (surveys.length > 0 ? clip.source.duration : 0),
    0,
  );
  const hasShortTakes = takeSeconds > 0 && takeSeconds <= LONG_TAKES;
  const locksFeet = hasShortTakes || types.has(FOOT_LOCK) || compilations.some(({ footLock }) => footLock);
  const byNodes = types.has("simulated-object") ? UNDER_SPRINGS : locksFeet ? UNDER_FOOT_LOCK : 1;
  const size = longestSide(toModelSpace(rig, restPose(rig)).map(({ t }) => t));
  const bySize = (size * compilations[0]!.correction.scale) / PERSON;
  return byNodes * clamp(bySize, LEAST_BY_SIZE, 1);
}

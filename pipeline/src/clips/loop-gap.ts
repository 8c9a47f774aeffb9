import type { Rig } from "@animgraph/runtime";
import { spanOf } from "../document/edits/clips/clip-trim.ts";
import { getKey, type JsonObject, withInnerKey } from "../document/json.ts";
import { animationOf, type FileRigs, storedClip } from "./clip-data.ts";
import { jointAngle, sampleClip } from "./sample-clip.ts";

/** A smaller jump than this, in degrees, does not show. */
const LEAST_GAP = 2;

export interface LoopGap {
  readonly joint: string;
  readonly degrees: number;
}

/** In seconds. Of a longer clip only a piece at each end is baked, since this is asked after every edit. */
const [LONGEST_BAKED, PIECE] = [20, 0.5];

function endsOf(rig: Rig, settings: JsonObject, id: string, files: FileRigs) {
  const clip = storedClip(settings, id);
  const { start, end } = spanOf(clip, animationOf(settings, id, rig, files)?.duration ?? 0);
  if (end - start <= LONGEST_BAKED) return sampleClip({ rig, settings, id, files }, 1, "localPose");
  const piece = (from: number) => {
    const trimmed = { ...clip, trim: { start: from, end: from + PIECE }, closeLoop: false };
    return sampleClip({ rig, settings: withInnerKey(settings, "clips", id, trimmed), id, files }, 1, "localPose");
  };
  const [first] = piece(start);
  return [first, clip.closeLoop === true ? first : piece(end - PIECE)[1]];
}

/** The joint that jumps most when a clip loops, if any does. The root's turn is root motion, and does not count. */
export function loopGap(rig: Rig, settings: JsonObject, id: string, files: FileRigs): LoopGap | undefined {
  const [first, last] = endsOf(rig, settings, id, files);
  let widest: LoopGap | undefined;
  for (const [index, { name }] of rig.joints.entries()) {
    const degrees = jointAngle(first!, last!, index);
    const isWidest = degrees > (widest?.degrees ?? LEAST_GAP);
    if (isWidest && name !== getKey(settings.rootMotion, "joint")) widest = { joint: name, degrees };
  }
  return widest;
}

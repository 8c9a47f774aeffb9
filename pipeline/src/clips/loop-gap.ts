import type { Rig } from "@animgraph/runtime";
import { getKey, type JsonObject } from "../document/json.ts";
import type { FileRigs } from "./clip-data.ts";
import { jointAngle, sampleClip } from "./sample-clip.ts";

/** A smaller jump than this, in degrees, does not show. */
const LEAST_GAP = 2;

export interface LoopGap {
  readonly joint: string;
  readonly degrees: number;
}

/** The joint that jumps most when a clip loops, if any does. The root's turn is root motion, and does not count. */
export function loopGap(rig: Rig, settings: JsonObject, id: string, files: FileRigs): LoopGap | undefined {
  const [first, last] = sampleClip({ rig, settings, id, files }, 1, "localPose");
  let widest: LoopGap | undefined;
  for (const [index, { name }] of rig.joints.entries()) {
    const degrees = jointAngle(first!, last!, index);
    const isWidest = degrees > (widest?.degrees ?? LEAST_GAP);
    if (isWidest && name !== getKey(settings.rootMotion, "joint")) widest = { joint: name, degrees };
  }
  return widest;
}

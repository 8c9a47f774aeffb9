import type { Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { getKey, type JsonObject } from "../document/json.ts";
import type { FileRigs } from "./clip-data.ts";
import { frameDocument } from "./clip-documents.ts";

/** A smaller jump than this, in degrees, does not show. */
const LEAST_GAP = 2;
/** In a local pose, a joint has ten numbers, and its rotation starts at the fourth. */
const [JOINT_SIZE, ROTATION_AT] = [10, 3];

export interface LoopGap {
  readonly joint: string;
  readonly degrees: number;
}

/** The joint that jumps most when a clip loops, if any does. The root's turn is travel, and does not count. */
export function loopGap(rig: Rig, settings: JsonObject, id: string, files: FileRigs): LoopGap | undefined {
  const instance = compileTolerant(frameDocument(settings, id), rig, { files }).graph.createInstance();
  const poseAt = (phase: number) => {
    instance.set("phase", phase);
    instance.update(0);
    return instance.localPose().slice();
  };
  const [first, last] = [poseAt(0), poseAt(1)];
  instance.dispose();
  let widest: LoopGap | undefined;
  for (const [index, { name }] of rig.joints.entries()) {
    const at = JOINT_SIZE * index + ROTATION_AT;
    const cosine = first.subarray(at, at + 4).reduce((sum, value, part) => sum + value * last[at + part]!, 0);
    const degrees = (360 / Math.PI) * Math.acos(Math.min(1, Math.abs(cosine)));
    const isWidest = degrees > (widest?.degrees ?? LEAST_GAP);
    if (isWidest && name !== getKey(settings.rootMotion, "joint")) widest = { joint: name, degrees };
  }
  return widest;
}

import type { Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { getKey, type JsonObject } from "../document/json.ts";
import type { FileRigs } from "./clip-data.ts";
import { frameDocument } from "./clip-documents.ts";
import { jointAngle } from "./joint-angle.ts";

/** A smaller jump than this, in degrees, does not show. */
const LEAST_GAP = 2;

export interface LoopGap {
  readonly joint: string;
  readonly degrees: number;
}

/** The joint that jumps most when a clip loops, if any does. The root's turn is root motion, and does not count. */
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
    const degrees = jointAngle(first, last, index);
    const isWidest = degrees > (widest?.degrees ?? LEAST_GAP);
    if (isWidest && name !== getKey(settings.rootMotion, "joint")) widest = { joint: name, degrees };
  }
  return widest;
}

import type { Transform } from "../rig.ts";
import { type Grounding, matchedParents, type RestPose } from "./rest-poses.ts";

type Poses = readonly (readonly Transform[])[];

/** The ankles and their toes. Joints beyond those are often markers, far outside the foot. */
export function contactJoints(own: RestPose, sources: readonly number[], feet: readonly number[]): number[] {
  const parents = matchedParents(own.rig, sources);
  const ankles = feet.filter((foot) => sources[foot]! >= 0);
  return [
    ...ankles,
    ...[...sources.keys()].filter((joint) => sources[joint]! >= 0 && ankles.includes(parents[joint]!)),
  ];
}

/** Per pose, how far the lowest of some joints is above its height at rest. */
export function clearances(rest: RestPose, poses: Poses, contacts: readonly number[]): number[] {
  return poses.map((pose) => Math.min(...contacts.map((joint) => pose[joint]!.t[1] - rest.joints[joint]!.t[1])));
}

export function grounded(heights: readonly number[], grounding: Grounding): readonly number[] {
  if (grounding === "as-source") return heights;
  const lowest = heights.reduce((least, height) => Math.min(least, height));
  return heights.map((height) => (grounding === "always" ? 0 : height - lowest));
}

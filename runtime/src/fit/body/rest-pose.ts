import { minus, plus, toParent } from "../../rig/math.ts";
import type { Rig, Vector3 } from "../../rig/rig.ts";
import { lineage } from "./hierarchy.ts";

const ORIGIN: Vector3 = [0, 0, 0];

export function sum(vectors: readonly Vector3[]): Vector3 {
  return vectors.reduce(plus, ORIGIN);
}

/** Where a point in a resting joint's own space lies, in the axes and units of its file. */
export function restPosition(rig: Rig, joint: number, point = ORIGIN): Vector3 {
  return lineage(rig, joint).reduceRight((inner, each) => toParent(rig.joints[each]!.bind, inner), point);
}

/** From one resting joint to another. Zero if either is missing. */
export function restOffset(rig: Rig, from: number | undefined, to: number | undefined): Vector3 {
  return from === undefined || to === undefined ? ORIGIN : minus(restPosition(rig, to), restPosition(rig, from));
}

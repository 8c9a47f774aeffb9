import { type Correction, correctionTransform } from "./correction.ts";
import { toParent } from "./math.ts";
import { lineage } from "./model-space.ts";
import type { Rig, Transform, Vector3 } from "./rig.ts";

/** The bind transforms that lead from a joint up to model space, the correction last. */
export function bindChain(rig: Rig, joint: number, correction: Correction): Transform[] {
  return [...lineage(rig, joint).map((each) => rig.joints[each]!.bind), correctionTransform(correction)];
}

export function bindPosition(rig: Rig, joint: number, correction: Correction): Vector3 {
  return bindChain(rig, joint, correction).reduce<Vector3>((point, transform) => toParent(transform, point), [0, 0, 0]);
}

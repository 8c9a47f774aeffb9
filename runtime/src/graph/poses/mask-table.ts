import { inLanes } from "../../pose/layout.ts";
import type { Rig } from "../../rig/rig.ts";

/** Where the morphs' weights start in a mask's table. */
export function morphsStart(rig: Rig): number {
  return inLanes(rig.joints.length);
}

/**
 * A mask as the kernels read it, in three runs of whole vectors: the joints' weights, the morphs' weights with −1 for
 * each that the mask does not name, and the morphs' bind weights.
 */
export function maskTable(rig: Rig, joints: Float32Array, morphs: ReadonlyMap<number, number>): Float32Array {
  const [start, size] = [morphsStart(rig), inLanes(rig.morphs.length)];
  const table = new Float32Array(start + 2 * size);
  table.set(joints);
  for (const [morph, { bind }] of rig.morphs.entries()) {
    table[start + morph] = morphs.get(morph) ?? -1;
    table[start + size + morph] = bind;
  }
  return table;
}

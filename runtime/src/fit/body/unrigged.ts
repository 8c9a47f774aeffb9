import type { Rig } from "../../rig/rig.ts";

/** What to tell the owner of a model that `isUnrigged`. */
export const NO_SKELETON =
  "The model has no skeleton. Rig it, in Blender or Mixamo for example, and export it with its skin.";

/** Whether a graph could move nothing of it. */
export function isUnrigged({ joints, morphs }: Rig): boolean {
  return joints.length === 0 && morphs.length === 0;
}

/**
 * A pose is a run of groups of four joints, then the morph weights, padded to a multiple of four. A group is ten
 * vectors with one lane per joint: translation x y z, rotation x y z w, scale x y z. All sizes here count floats.
 * runtime/kernels/layout.ts has the same figures in bytes.
 */
export const LANES = 4;
export const GROUP_FLOATS = 10 * LANES;

/** Where each channel starts in a group. Its next component is `LANES` further on. */
export const channelStarts = { translation: 0, rotation: 3 * LANES, scale: 7 * LANES } as const;

/** The first of three float64s in kernel memory that carry a call's weights or time. */
export const SCALAR_INDEX = 128;

/** Kernel memory below this address holds a kilobyte that the optimiser assumes unused, the scalars and the kernels' scratch area. */
export const RESERVED_BYTES = 2048;

export interface PoseShape {
  /** The size of the joints' part, and so where the morph weights start. */
  readonly jointFloats: number;
  readonly poseFloats: number;
}

export function poseShape(joints: number, morphs: number): PoseShape {
  const jointFloats = Math.ceil(joints / LANES) * GROUP_FLOATS;
  return { jointFloats, poseFloats: jointFloats + Math.ceil(morphs / LANES) * LANES };
}

/** Where a joint's translation x is in a pose. */
export function jointStart(joint: number): number {
  return (joint >> 2) * GROUP_FLOATS + (joint & 3);
}

/** The pose that adds nothing: no translation, no rotation, scale 1, morph weights 0. */
export function neutralPose({ jointFloats, poseFloats }: PoseShape): Float32Array {
  const pose = new Float32Array(poseFloats);
  for (let group = 0; group < jointFloats; group += GROUP_FLOATS) {
    pose.fill(1, group + channelStarts.rotation + 3 * LANES, group + GROUP_FLOATS);
  }
  return pose;
}

/**
 * A pose is a run of groups of four joints, then the morphs' weights, then their drives, each padded to a multiple of
 * four. A group is ten vectors with one lane per joint: translation x y z, rotation x y z w, scale x y z.
 *
 * A morph's drive is the share of its weight that a clip or a node gave, from 0 to 1. The remainder is its rest weight.
 * It blends like any channel, and tells a masked layer how far to cover the morph of the pose below.
 *
 * All sizes here count floats. runtime/kernels/layout.ts has the same figures in bytes.
 */
export const LANES = 4;
export const GROUP_FLOATS = 10 * LANES;

/** Where each channel starts in a group. Its next component is `LANES` further on. */
export const channelStarts = { translation: 0, rotation: 3 * LANES, scale: 7 * LANES } as const;

/** The first of three float64s in kernel memory that carry a call's weights or time. */
export const SCALAR_INDEX = 192;

/** Below this address are a kilobyte that the optimiser assumes unused, and the kernels' constants, scalars and scratch area. */
export const RESERVED_BYTES = 4160;

export interface PoseShape {
  /** The size of the joints' part, and so where the morph weights start. */
  readonly jointFloats: number;
  /** From a morph's weight to its drive. */
  readonly driveOffset: number;
  readonly poseFloats: number;
}

/** A count of floats, padded to whole vectors. */
export function inLanes(count: number): number {
  return Math.ceil(count / LANES) * LANES;
}

export function poseShape(joints: number, morphs: number): PoseShape {
  const jointFloats = Math.ceil(joints / LANES) * GROUP_FLOATS;
  const driveOffset = inLanes(morphs);
  return { jointFloats, driveOffset, poseFloats: jointFloats + 2 * driveOffset };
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

/**
 * Most joints only turn, so the kernels skip the translations and scales of groups that are at rest. Four integers
 * before each pose tell them which: the kind of its rest pose, a bit for each group that may differ from that (group
 * 32 shares bit 0), and the bytes of its joints and of the whole. Whoever writes a translation or scale sets its bit.
 */
export const POSE_HEADER_WORDS = 4;
/** Where the kind and the bits are, in words from the start of the pose. */
export const REST_INDEX = -4;
export const MOVED_INDEX = -3;
export const ALL_GROUPS = -1;

/** A full pose rests in the bind pose, and a delta in the neutral one. */
export type Rest = "bind" | "neutral";

export function poseHeader({ jointFloats, poseFloats }: PoseShape, rest: Rest, moved = 0): number[] {
  return [rest === "neutral" ? 1 : 0, moved, jointFloats * 4, poseFloats * 4];
}

/** The bit of the group that a float of a pose is in. */
export function groupBit(place: number): number {
  return 1 << ((place / GROUP_FLOATS) & 31);
}

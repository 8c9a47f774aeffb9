// Mirrors runtime/src/pose/layout.ts, which describes these.

export const SCALAR: usize = 1536;
export const SCRATCH: usize = 1600;
/** The scratch area is as long as so many groups. */
export const SCRATCH_GROUPS: usize = 16;

export const TRANSLATION: usize = 0;
export const ROTATION: usize = 48;
export const SCALE: usize = 112;
export const GROUP_BYTES: usize = 160;

export const DELTA: u32 = 1;
export const ALL_GROUPS: u32 = 0xffffffff;
/** How far apart the groups are that share a bit of `moved`. */
export const SAME_BIT_BYTES: usize = 32 * GROUP_BYTES;

@unmanaged
export class Header {
  rest: u32;
  moved: u32;
  jointBytes: usize;
  poseBytes: usize;
}

@inline
export function headerOf(pose: usize): Header {
  return changetype<Header>(pose - offsetof<Header>());
}

/** Records what `out` is about to hold, and returns the groups whose translations and scales must be written for that. */
@inline
export function claim(out: usize, rest: u32, moved: u32): u32 {
  const header = headerOf(out);
  const stale = header.rest == rest ? header.moved : ALL_GROUPS;
  header.rest = rest;
  header.moved = moved;
  if (!(stale & ~moved) && moved != ALL_GROUPS) return moved;
  const groups = <u32>(header.jointBytes / GROUP_BYTES);
  return (moved | stale) & (groups < 32 ? (1 << groups) - 1 : ALL_GROUPS);
}

/** Where the group of the lowest set bit starts. */
@inline
export function firstGroup(groups: u32): usize {
  return <usize>ctz(groups) * GROUP_BYTES;
}

/** A weight or time that the caller left in memory: passing it as an argument would box it. */
@inline
export function scalar(index: usize = 0): f64 {
  return load<f64>(SCALAR + (index << 3));
}

import { valueAt } from "../../pose/curve.ts";
import { multiply } from "../../rig/math.ts";
import type { Quaternion, Track } from "../../rig/rig.ts";

/** Three axes and a position. */
const SIZE = 12;

/** A channel's value in each frame, one after another. */
export type Samples = Float64Array;

/** `base` is what an additive track is added to. */
export function sampleTrack(track: Track, frames: Float32Array, base: readonly number[] | undefined): Samples {
  const values = Array.from(frames, (time) => {
    const value = valueAt(track, time);
    if (!base) return value;
    if (track.channel === "rotation") return multiply(base as Quaternion, value as readonly number[] as Quaternion);
    return value.map((part, axis) => (track.channel === "scale" ? part * base[axis]! : part + base[axis]!));
  });
  const samples = new Float64Array(values.length * values[0]!.length);
  for (const [frame, value] of values.entries()) samples.set(value, frame * value.length);
  return samples;
}

/** A joint's matrix in the character's space, in each frame. A top joint has the character's scale as its `parent`. */
export function jointPath(parent: Float64Array | number, [t, r, s]: readonly Samples[]): Float64Array {
  const frames = t!.length / 3;
  const path = new Float64Array(frames * SIZE);
  const local = new Float64Array(SIZE);
  for (let frame = 0, at = 0; frame < frames; frame++, at += SIZE) {
    const [x, y, z, w] = [r![4 * frame]!, r![4 * frame + 1]!, r![4 * frame + 2]!, r![4 * frame + 3]!];
    // biome-ignore format: One axis to a line.
    local.set([
      1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w),
      2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w),
      2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y),
    ]);
    for (let part = 0; part < SIZE; part++)
      local[part] = part < 9 ? local[part]! * s![3 * frame + Math.floor(part / 3)]! : t![3 * frame + part - 9]!;
    for (let part = 0; part < SIZE; part++) {
      const [row, column] = [part % 3, part - (part % 3)];
      let sum = typeof parent === "number" ? parent * local[part]! : part < 9 ? 0 : parent[at + part]!;
      for (let axis = 0; typeof parent !== "number" && axis < 3; axis++)
        sum += parent[at + 3 * axis + row]! * local[column + axis]!;
      path[at + part] = sum;
    }
  }
  return path;
}

/** An upper bound on how far any point within `reach` of a joint, in its own units, is from where it should be. */
export function largestError(path: Float64Array, exact: Float64Array, reach: number): number {
  const gap = new Float64Array(SIZE);
  const dot = (a: number, b: number) => gap[a]! * gap[b]! + gap[a + 1]! * gap[b + 1]! + gap[a + 2]! * gap[b + 2]!;
  let largest = 0;
  for (let at = 0; at < path.length; at += SIZE) {
    for (let part = 0; part < SIZE; part++) gap[part] = path[at + part]! - exact[at + part]!;
    const [xy, xz, yz] = [Math.abs(dot(0, 3)), Math.abs(dot(0, 6)), Math.abs(dot(3, 6))];
    // No eigenvalue of a matrix is above its largest sum of a row.
    const stretch = Math.sqrt(Math.max(dot(0, 0) + xy + xz, dot(3, 3) + xy + yz, dot(6, 6) + xz + yz));
    largest = Math.max(largest, Math.sqrt(dot(9, 9)) + stretch * reach);
  }
  return largest;
}

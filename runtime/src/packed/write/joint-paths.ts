import { valuesAt } from "../../pose/curve.ts";
import { type Column, columnOf, multiplyAll, plusAll, scaleAll } from "../../rig/columns.ts";
import type { Track } from "../../rig/rig.ts";

/** Three axes and a position. */
const SIZE = 12;

/** A track's value in each frame, or just one if it has one key. `base` is what an additive track is added to. */
export function sampleTrack(track: Track, frames: Float32Array, base: readonly number[] | undefined): Column {
  const values = valuesAt(track, track.times.length > 1 ? frames : track.times);
  if (!base) return values;
  if (track.channel === "rotation") return multiplyAll(columnOf(base), values);
  return (track.channel === "scale" ? scaleAll : plusAll)(values, columnOf(base));
}

/** What stands above a top joint: the character's scale. */
export function topPath(scale: number): Column {
  return columnOf([scale, 0, 0, 0, scale, 0, 0, 0, scale, 0, 0, 0]);
}

export function emptyPath(frames: number): Column {
  return new Float64Array(frames * SIZE);
}

/** Writes a joint's matrix in the character's space, in each frame, into `path`. */
export function jointPath(parent: Column, locals: readonly Column[], path: Column): Column {
  const [t, r, s] = locals as [Column, Column, Column];
  for (let frame = 0, at = 0; at < path.length; frame++, at += SIZE) {
    const p = parent.length > SIZE ? at : 0;
    const i = t.length > 3 ? 3 * frame : 0;
    const j = r.length > 4 ? 4 * frame : 0;
    const k = s.length > 3 ? 3 * frame : 0;
    const x = r[j]!;
    const y = r[j + 1]!;
    const z = r[j + 2]!;
    const w = r[j + 3]!;
    const xx = (1 - 2 * (y * y + z * z)) * s[k]!;
    const xy = 2 * (x * y + z * w) * s[k]!;
    const xz = 2 * (x * z - y * w) * s[k]!;
    const yx = 2 * (x * y - z * w) * s[k + 1]!;
    const yy = (1 - 2 * (x * x + z * z)) * s[k + 1]!;
    const yz = 2 * (y * z + x * w) * s[k + 1]!;
    const zx = 2 * (x * z + y * w) * s[k + 2]!;
    const zy = 2 * (y * z - x * w) * s[k + 2]!;
    const zz = (1 - 2 * (x * x + y * y)) * s[k + 2]!;
    for (let row = 0; row < 3; row++) {
      const a = parent[p + row]!;
      const b = parent[p + 3 + row]!;
      const c = parent[p + 6 + row]!;
      path[at + row] = a * xx + b * xy + c * xz;
      path[at + 3 + row] = a * yx + b * yy + c * yz;
      path[at + 6 + row] = a * zx + b * zy + c * zz;
      path[at + 9 + row] = parent[p + 9 + row]! + a * t[i]! + b * t[i + 1]! + c * t[i + 2]!;
    }
  }
  return path;
}

/** An upper bound on how far any point within `reach` of a joint, in its own units, is from where it should be. */
export function largestError(path: Column, exact: Column, reach: number): number {
  let largest = 0;
  for (let at = 0; at < path.length; at += SIZE) {
    // The products of the gaps between the two matrices' axes, and the square of that between their positions.
    let xx = 0;
    let yy = 0;
    let zz = 0;
    let xy = 0;
    let xz = 0;
    let yz = 0;
    let moved = 0;
    for (let row = at; row < at + 3; row++) {
      const x = path[row]! - exact[row]!;
      const y = path[row + 3]! - exact[row + 3]!;
      const z = path[row + 6]! - exact[row + 6]!;
      xx += x * x;
      yy += y * y;
      zz += z * z;
      xy += x * y;
      xz += x * z;
      yz += y * z;
      moved += (path[row + 9]! - exact[row + 9]!) ** 2;
    }
    xy = Math.abs(xy);
    xz = Math.abs(xz);
    yz = Math.abs(yz);
    // No eigenvalue of a matrix is above its largest sum of a row.
    const stretch = Math.sqrt(Math.max(xx + xy + xz, yy + xy + yz, zz + xz + yz));
    largest = Math.max(largest, Math.sqrt(moved) + stretch * reach);
  }
  return largest;
}

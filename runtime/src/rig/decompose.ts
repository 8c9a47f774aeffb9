import { byAxis, cross, dot, NO_ROTATION, times } from "./math.ts";
import type { Quaternion, Transform, Vector3 } from "./rig.ts";

/** The turn that takes the axes to these, at some length. */
function rotationTo([xx, xy, xz]: Vector3, [yx, yy, yz]: Vector3, [zx, zy, zz]: Vector3): Quaternion {
  // Each row is the quaternion times four of one of its own parts. The largest part loses the least to rounding.
  const rows: Quaternion[] = [
    [1 + xx - yy - zz, xy + yx, zx + xz, yz - zy],
    [xy + yx, 1 - xx + yy - zz, yz + zy, zx - xz],
    [zx + xz, yz + zy, 1 - xx - yy + zz, xy - yx],
    [yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz],
  ];
  const squares = rows.map((row, part) => row[part]!);
  return rows[squares[3]! > 1 ? 3 : squares.indexOf(Math.max(...squares))] ?? NO_ROTATION;
}

/** Splits a column-major matrix. A mirror goes to the scale of X, as in the engines. The rotation is not normalized. */
export function decompose(matrix: readonly number[]): Transform {
  const column = (index: number) => byAxis((axis) => matrix[4 * index + axis]!);
  const mirror = dot(cross(column(0), column(1)), column(2)) < 0 ? -1 : 1;
  const s = byAxis((axis) => Math.hypot(...column(axis)) * (axis === 0 ? mirror : 1));
  const direction = (axis: 0 | 1 | 2) => times(column(axis), 1 / s[axis]);
  return { t: column(3), r: s.includes(0) ? NO_ROTATION : rotationTo(direction(0), direction(1), direction(2)), s };
}

import { cross, dot, unit } from "./math.ts";
import type { Quaternion, Vector3 } from "./rig.ts";

/** The shortest turn from one direction to another. */
export function swing(from: Vector3, to: Vector3): Quaternion {
  const a = unit(from);
  const b = unit(to);
  const w = 1 + dot(a, b);
  if (w < 1e-12) return [...unit(cross(a, Math.abs(a[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0])), 0];
  const axis = cross(a, b);
  const scale = 1 / Math.sqrt(dot(axis, axis) + w * w);
  return [axis[0] * scale, axis[1] * scale, axis[2] * scale, w * scale];
}

import { dot, type Vec } from "./geometry.ts";

/** The sine of the angle under which a direction counts as along the limb. */
const ALONG = 1e-4;

/** Sets `out` to the unit part of a direction that is perpendicular to an axis, unless there is next to none. */
export function sideways(out: Vec, direction: Vec, axis: Vec): boolean {
  const least = ALONG * ALONG * dot(direction, direction).value;
  return dot(out.reject(direction, axis), out).value > least && out.normalize();
}

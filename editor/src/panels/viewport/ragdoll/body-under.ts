import { type BodyReadings, clamp, dot, minus, plus, times } from "@animgraph/runtime/authoring";
import type { Triple } from "../../../state/world/terrain.ts";
import type { Ray } from "../scene/lens.ts";

export interface BodyHit {
  readonly body: BodyReadings;
  /** On its surface, or where the ray comes nearest to that. */
  readonly point: Triple;
  readonly direction: Triple;
}

/** A click may miss a capsule by this angle, in radians, since skin and clothes stand out from it. */
const SLACK = 0.012;

/** The ray's meeting with the ball on the capsule's axis that is nearest to it. `gap` is 0 unless it misses. */
function meet({ start, direction }: Ray, { from, to, radius }: BodyReadings) {
  const across = (vector: Triple) => minus(vector, times(direction, dot(vector, direction)));
  const [offset, span] = [minus(from, start), minus(to, from)];
  const share = -dot(across(offset), across(span)) / dot(across(span), across(span)) || 0;
  const centre = plus(offset, times(span, clamp(share, 0, 1)));
  const aside = Math.hypot(...across(centre));
  const distance = dot(centre, direction) - Math.sqrt(Math.max(0, radius ** 2 - aside ** 2));
  return { distance, gap: Math.max(0, aside - radius) };
}

/** The first body on a ray, or else the one that it misses most narrowly. */
export function bodyUnder(ray: Ray, bodies: readonly BodyReadings[]): BodyHit | undefined {
  const [first] = bodies
    .map((body) => ({ body, ...meet(ray, body) }))
    .filter(({ distance, gap }) => distance > 0 && gap <= SLACK * distance)
    .sort((a, b) => a.gap - b.gap || a.distance - b.distance);
  const { start, direction } = ray;
  return first && { body: first.body, point: plus(start, times(direction, first.distance)), direction };
}

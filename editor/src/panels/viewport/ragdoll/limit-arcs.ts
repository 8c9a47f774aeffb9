import { type BodyReadings, plus, rotate, times } from "@animgraph/runtime/authoring";
import type { Triple } from "../../../state/world/terrain.ts";
import type { Lens, Pixel } from "../scene/lens.ts";

export const rangeNames = ["bend", "side", "twist"] as const;
export type RangeName = (typeof rangeNames)[number];

/** One of a joint's ranges, as part of a circle in the world. */
export interface LimitArc {
  readonly centre: Triple;
  /** In degrees. */
  readonly range: readonly [least: number, most: number];
  readonly pointAt: (degrees: number) => Triple;
}

/** The radius of the bend's arc, as a share of the picture's height. It keeps its size as the view zooms. */
const REACH = 0.18;
/** Shares of that. They differ so that no two grips meet. */
const SIDE_REACH = 0.72;
const TWIST_REACH = 0.24;
const TWIST_OFFSET = 0.4;

/** Turns a vector about X, Y or Z. */
function turned(vector: Triple, axis: 0 | 1 | 2, degrees: number): Triple {
  const half = (degrees * Math.PI) / 360;
  const part = (index: number) => (index === axis ? Math.sin(half) : 0);
  return rotate([part(0), part(1), part(2), Math.cos(half)], vector);
}

export const reachOf = (lens: Lens, { position }: BodyReadings) => (REACH * lens.height) / lens.project(position).scale;

/** Each range is shown with the other two at their middles. `reach` is in metres. */
export function limitArcs(
  { position, limits, settings }: BodyReadings,
  reach: number,
): Record<RangeName, LimitArc> | undefined {
  if (!limits) return undefined;
  const rangeOf = (name: RangeName) => {
    const [a = 0, b = 0] = settings.limits[name];
    return [Math.min(a, b), Math.max(a, b)] as const;
  };
  const [bend, side, twist] = [rangeOf("bend"), rangeOf("side"), rangeOf("twist")];
  const middle = { bend: (bend[0] + bend[1]) / 2, side: (side[0] + side[1]) / 2 };
  const place = (vector: Triple, angles = middle) =>
    plus(position, rotate(limits.neutral, times(turned(turned(vector, 2, angles.side), 1, angles.bend), reach)));
  return {
    bend: { centre: position, range: bend, pointAt: (angle) => place([1, 0, 0], { ...middle, bend: angle }) },
    side: { centre: position, range: side, pointAt: (angle) => place([SIDE_REACH, 0, 0], { ...middle, side: angle }) },
    twist: {
      centre: place([TWIST_OFFSET, 0, 0]),
      range: twist,
      pointAt: (angle) => place(turned([TWIST_OFFSET, TWIST_REACH, 0], 0, angle)),
    },
  };
}

/** Where the bone points now. */
export function needleOf({ position, limits }: BodyReadings, reach: number): Triple {
  return limits ? plus(position, rotate(limits.present, [reach, 0, 0])) : position;
}

/**
 * The whole degree at which an arc passes nearest to a pixel. It walks there from `start`, so an arc that is seen from
 * its edge never leaps to its far half.
 */
export function angleNear(lens: Pick<Lens, "project">, arc: LimitArc, pixel: Pixel, start: number): number {
  const gapAt = (angle: number) => {
    const { x, y } = lens.project(arc.pointAt(angle));
    return Math.hypot(x - pixel.x, y - pixel.y);
  };
  let angle = Math.round(start);
  for (const step of [1, -1]) while (Math.abs(angle + step) <= 180 && gapAt(angle + step) < gapAt(angle)) angle += step;
  return angle;
}

import { rounded } from "../clip-data.ts";
import type { Footwork } from "./contacts.ts";

/** Metres a second, below which a measured velocity is noise. */
const SLOWEST_TRAVEL = 0.02;

/** The `velocity` to store for a clip. Undefined if its planted feet already stand still. */
export function inPlaceVelocity(footwork: Footwork | undefined): number[] | undefined {
  return footwork && Math.hypot(...footwork.velocity) >= SLOWEST_TRAVEL ? footwork.velocity.map(rounded) : undefined;
}

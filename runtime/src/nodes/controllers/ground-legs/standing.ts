import type { LegSizes } from "../footplant/records.ts";

// These are shares of a leg's length.
/** A rig whose feet are further below its origin has that origin in its body. */
const SUNKEN = 0.1;
/** A foot with no joint this near the floor is drawn up, as a flying insect's is. */
const HIGHEST_FOOT = 0.4;

const lowestOf = ({ ankleHeight, toeHeight }: LegSizes) => Math.min(ankleHeight, toeHeight);

/** From the bind pose: the height of the floor in the model, and how far above it each foot is when it stands. */
export function standingOf(legs: readonly LegSizes[]): { floor: number; sizes: LegSizes[] } {
  const isSunken = legs.every((leg) => lowestOf(leg) < -SUNKEN * leg.length);
  const floor = isSunken ? Math.min(...legs.map(lowestOf)) : 0;
  const sizes = legs.map((leg) => {
    const under = lowestOf(leg) - floor > HIGHEST_FOOT * leg.length ? lowestOf(leg) : floor;
    return { ankleHeight: leg.ankleHeight - under, toeHeight: leg.toeHeight - under, length: leg.length };
  });
  return { floor, sizes };
}

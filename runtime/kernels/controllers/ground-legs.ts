// Footplant IK's footing, one foot at a time, for Ground Legs. The caller reads the pose, moves the body and bends the legs.
// An update is `beginUpdate`, `aimFoot` for each foot, the rays, `planFoot` for each, and `endUpdate`.
import { aimRays, floorUnder, sense, settle } from "./footing";
import { minus, scaled, up, yOf } from "./geometry";
import { recall } from "./memory";
import { Leg, Stance } from "./stance";

/** Its rays run from `mostRise` above the floor to `mostDrop` below. A sprawling animal's hip is too low to start from. */
export function aimFoot(leg: Leg, stance: Stance): void {
  stance.hipAt = scaled(up(), stance.mostRise);
  stance.rayLength = stance.mostDrop + yOf(leg.ankleAt) - floorUnder(leg.ankleAt, stance);
  recall(leg, stance);
  aimRays(leg, stance);
}

/** `drop` is how far the body has risen over this foot. The goal is a shift and a turn from the animated foot. */
export function planFoot(leg: Leg, stance: Stance): void {
  stance.wantedDrop = -Infinity;
  sense(leg, stance);
  leg.goal.position = minus(settle(leg, stance), leg.ankleAt);
  leg.goal.rotation = leg.memory.tilt;
}

import { type BodyReadings, minus, plus, times, unit } from "@animgraph/runtime/authoring";
import type { Push } from "../../../state/world/ragdoll-run.ts";
import type { BodyHit } from "./body-under.ts";

/** In metres a second, for a character of a person's size: what the hit body gains, and what all the simulated do. */
const JOLT = 6;
const DRIFT = 2.6;
const PERSON_KILOGRAMS = 70;
/** A share of the line of sight. Straight along it, a shove from above would only press a body into the floor. */
const LIFT = 0.6;
/** A body gets less of the shove the further it is from the point: half at this many radii of the hit body. */
const SPREAD = 4;

/**
 * A shove away from the camera. It is shared by mass, since on a hand alone the impulse that moves a whole character
 * would tear the joints apart.
 */
export function shoveAt({ body: hit, point, direction }: BodyHit, simulated: readonly BodyReadings[]): Push[] {
  const total = simulated.reduce((sum, { settings }) => sum + settings.mass, 0);
  // Like bodies move alike at speeds that go with the root of their size, and size goes with the cube root of mass.
  const away = times(
    unit([direction[0], Math.max(0, direction[1]) + LIFT, direction[2]]),
    (total / PERSON_KILOGRAMS) ** (1 / 6),
  );
  const nearness = ({ from, to }: BodyReadings) =>
    1 / (1 + Math.hypot(...minus(times(plus(from, to), 0.5), point)) / (SPREAD * hit.radius));
  const nearMass = simulated.reduce((sum, body) => sum + body.settings.mass * nearness(body), 0);
  return [
    { joint: hit.name, impulse: times(away, JOLT * Math.min(hit.settings.mass, total / 10)), point },
    ...simulated.map((body) => ({
      joint: body.name,
      impulse: times(away, (DRIFT * total * body.settings.mass * nearness(body)) / nearMass),
    })),
  ];
}

import { MathUtils, type Vector3 } from "three";
import { type Side, turn } from "../skeleton.ts";
import { type FootPlacement, plantedFoot } from "./leg.ts";

/** Where a flat foot's ankle is on the floor, in metres, and how many degrees its toes point outward. */
export type Footprint = readonly [x: number, z: number, toeOut: number];

/** Times are in seconds. */
export interface Step {
  readonly lift: number;
  readonly land: number;
  readonly to: Footprint;
  /** How high the foot is carried. */
  readonly height?: number;
  /** In the air, the leg leaves the path between its footprints, and takes the angles that the move's keys give it. */
  readonly tucked?: boolean;
}

/** Seconds from the floor to a full tuck, and back. */
const TUCKING = 0.17;
/** A leg that trails at this length starts to lift its heel, and each further degree gives it so many metres. */
const [HEEL_LIFTS_AT, REACH_PER_DEGREE] = [0.79, 0.0024];
/** A leg's length is eased from the first towards the second, so that no knee snaps straight. */
const [EASY_REACH, FULL_REACH] = [0.839, 0.847];

/** The footprint of a character that has travelled forward, or turned to the left on the spot. */
export function moved([x, z, toeOut]: Footprint, side: Side, forward: number, degrees = 0): Footprint {
  const [sin, cos] = [Math.sin(degrees * MathUtils.DEG2RAD), Math.cos(degrees * MathUtils.DEG2RAD)];
  return [x * cos + z * sin, z * cos - x * sin + forward, toeOut + (side === "L" ? degrees : -degrees)];
}

/** The place of a foot that starts on `first` and takes these steps. Between steps it does not move at all. */
export function followSteps(first: Footprint, steps: readonly Step[], time: number) {
  const index = steps.findLastIndex(({ lift }) => lift < time);
  const step = steps[index];
  if (!step || time >= step.land) return { print: step?.to ?? first, height: 0, tuck: 0 };
  const { lift, land, to, height = 0.05, tucked } = step;
  const from = steps[index - 1]?.to ?? first;
  const progress = (time - lift) / (land - lift);
  const part = (at: 0 | 1 | 2) => MathUtils.lerp(from[at], to[at], MathUtils.smoothstep(progress, 0.03, 0.97));
  const print: Footprint = [part(0), part(1), part(2)];
  const tuck = tucked ? MathUtils.smoothstep(Math.min(time - lift, land - time), 0, TUCKING) : 0;
  return { print, height: height * Math.sin(Math.PI * progress), tuck };
}

/** A foot over its footprint, whose heel rises when the hip has gone on too far for it to stay flat. */
export function footOver(side: Side, [x, z, toeOut]: Footprint, height: number, hip: Vector3): FootPlacement {
  const toHip = hip.clone().sub(plantedFoot(side, x, z, 0, toeOut).ankle);
  toHip.y -= height;
  const ahead = toHip.clone().applyQuaternion(turn(0, -toeOut, 0, side)).z;
  const short = Math.max(0, toHip.length() - HEEL_LIFTS_AT) / REACH_PER_DEGREE;
  const pitch = 70 * Math.tanh(short ** 2 / (short + 6) / 55) * MathUtils.smoothstep(ahead, -0.1, 0.15);
  const foot = plantedFoot(side, x, z, pitch, toeOut);
  foot.ankle.y += height;
  return { ...foot, toeBend: foot.toeBend * (1 - MathUtils.smoothstep(height, 0.02, 0.14)) };
}

/** A foot that is out of its hip's reach is drawn towards it. */
export function withinReach(foot: FootPlacement, hip: Vector3): FootPlacement {
  const over = foot.ankle.distanceTo(hip) - EASY_REACH;
  if (over <= 0) return foot;
  const room = FULL_REACH - EASY_REACH;
  const leg = foot.ankle.clone().sub(hip);
  return { ...foot, ankle: leg.setLength(EASY_REACH + room * Math.tanh(over / room)).add(hip) };
}

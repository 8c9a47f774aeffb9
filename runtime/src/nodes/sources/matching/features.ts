// What is compared between frames. Lengths are in the body's size, and all is in the frame of the root.
import { field, type Values } from "../../../format/fields/fields.ts";
import { FEATURE_COUNT } from "./search-index.ts";

/** The path and the facing are sampled at three times, this many seconds apart. */
export const LOOK_AHEAD = 1 / 3;
export const SAMPLES = 3;

/** Where each group starts in a row. The path has x and z for each sample, and the facing a sine and a cosine. */
export const PATH = 0;
export const FACING = 6;
/** From here on, a query is copied from the playing frame. The left foot comes first. */
export const FOOT_POSITIONS = 12;
export const FOOT_VELOCITIES = 18;
export const HIP_VELOCITY = 24;
export const HIP_HEIGHT = 27;

/** A cost of 1, in the units of the search. */
export const COST_UNIT = 100 * 100;

const weight = (label: string, help: string) => field.number(label, help, 1, { min: 0, max: 2, step: 0.05 });

export const weightFields = {
  path: weight("Path", "Where it will be over the next second. More follows the stick sooner."),
  facing: weight("Facing", "Which way it will face over the next second."),
  feet: weight("Feet", "Where the feet are and how they move. More makes smoother jumps."),
  hip: weight("Hip", "How high the hip is and how it moves."),
};

export type Weights = Values<typeof weightFields>;

/**
 * The scales are fixed, and not taken from the takes' deviations. So the biases mean the same for any takes, and takes
 * with little variety do not have their noise magnified.
 */
export const groups = [
  { name: "Path", first: PATH, end: FACING, weight: "path", scale: 250 },
  { name: "Facing", first: FACING, end: FOOT_POSITIONS, weight: "facing", scale: 250 },
  { name: "Foot positions", first: FOOT_POSITIONS, end: FOOT_VELOCITIES, weight: "feet", scale: 650 },
  { name: "Foot velocities", first: FOOT_VELOCITIES, end: HIP_VELOCITY, weight: "feet", scale: 100 },
  { name: "Hip velocity", first: HIP_VELOCITY, end: HIP_HEIGHT, weight: "hip", scale: 100 },
  { name: "Hip height", first: HIP_HEIGHT, end: FEATURE_COUNT, weight: "hip", scale: 500 },
] as const;

/** What each feature is multiplied by in the search. */
export function featureScales(given: Weights): Float64Array {
  const scales = new Float64Array(FEATURE_COUNT);
  for (const { first, end, weight, scale } of groups) scales.fill(scale * given[weight], first, end);
  return scales;
}

/** For each feature of a mirrored frame: the feature that it comes from, and its sign. */
export function mirrorOf(feature: number): readonly [source: number, sign: number] {
  if (feature < FOOT_POSITIONS) return [feature, feature % 2 === 0 ? -1 : 1];
  const sign = feature % 3 === 0 && feature !== HIP_HEIGHT ? -1 : 1;
  return [feature < HIP_VELOCITY ? feature + (feature % 6 < 3 ? 3 : -3) : feature, sign];
}

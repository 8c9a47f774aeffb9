import fc from "fast-check";
import { about } from "./pose-model.ts";

export const SEEDED = { seed: 20261225, numRuns: 200 };

/** Evenly spread, which `fc.double` is not. */
export const between = (min, max) => fc.integer({ min: 0, max: 1000 }).map((part) => min + ((max - min) * part) / 1000);

const triple = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));

export const rotation = (mostDegrees = 360) =>
  fc
    .tuple(triple(-1, 1), between(-mostDegrees, mostDegrees))
    .map(([axis, degrees]) => about(Math.hypot(...axis) > 0.01 ? axis : "y", degrees));

export const jointPose = (mostDegrees = 360) =>
  fc.record({ t: triple(-2, 2), r: rotation(mostDegrees), s: triple(0.25, 3), morph: between(-1, 2) });

import { clamp } from "@animgraph/runtime/authoring";
import type { DatabaseReadings } from "@animgraph/runtime/debug";
import { playableFrames } from "./playable-frames.ts";

/** In degrees a second. The outer columns also hold all faster turns. */
export const TURN_STEP = 30;
export const TURN_COLUMNS = 13;
const MOST_ROWS = 10;

/** How much of the takes goes at each speed and rate of turn. */
export interface Coverage {
  /** Each row spans so many metres a second. */
  readonly speedStep: number;
  /** By row from standing still, and by column from the fastest left turn. */
  readonly seconds: readonly (readonly number[])[];
}

/** From 0 to `TURN_COLUMNS`. Going straight is the middle of the middle column. */
export const columnOf = (turnRate: number): number => clamp(TURN_COLUMNS / 2 - turnRate / TURN_STEP, 0, TURN_COLUMNS);

export function coverageOf(database: DatabaseReadings): Coverage {
  const top = Math.max(database.topSpeed, 0.1);
  const decade = 10 ** Math.floor(Math.log10(top / MOST_ROWS));
  const speedStep = [1, 2, 2.5, 5, 10, 20].map((each) => each * decade).find((step) => top / step < MOST_ROWS - 1)!;
  // One row more shows where the takes end.
  const seconds = Array.from({ length: Math.floor(top / speedStep) + 2 }, () => Array<number>(TURN_COLUMNS).fill(0));
  const sides = database.mirrors ? [1, -1] : [1];
  for (const frame of playableFrames(database)) {
    const row = seconds[Math.min(seconds.length - 1, Math.floor(frame.speed / speedStep))]!;
    for (const side of sides)
      row[Math.min(TURN_COLUMNS - 1, Math.floor(columnOf(side * frame.turnRate)))]! += frame.seconds;
  }
  return { speedStep, seconds };
}

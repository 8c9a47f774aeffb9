import type { DatabaseReadings } from "@animgraph/runtime/debug";
import { playableFrames } from "./playable-frames.ts";

/** As a share of the top speed. Slower frames stand, shuffle or turn on the spot. */
const SLOWEST_GAIT = 0.12;
/** In degrees a second. */
const STRAIGHT = 45;
/** The speeds of one gait are within this ratio, and those of the next are at least the second ratio higher. */
const [SAME_GAIT, NEXT_GAIT] = [1.2, 1.6];

/** The middle of the fullest band of some sorted speeds. */
function commonest(speeds: readonly number[]): number | undefined {
  let [first, count] = [0, 0];
  for (let low = 0, high = 0; high < speeds.length; high++) {
    while (speeds[high]! > speeds[low]! * SAME_GAIT) low++;
    if (high - low + 1 > count) [first, count] = [low, high - low + 1];
  }
  return speeds[first + (count >> 1)];
}

/** The speeds that the takes walk and run at, in metres a second. With one gait the two are equal. */
export function gaitSpeeds(database: DatabaseReadings): { walk: number; run: number } | undefined {
  const speeds = [...playableFrames(database)]
    .filter(({ speed, turnRate }) => speed > SLOWEST_GAIT * database.topSpeed && Math.abs(turnRate) < STRAIGHT)
    .map(({ speed }) => speed)
    .sort((a, b) => a - b);
  const usual = commonest(speeds);
  if (usual === undefined) return undefined;
  // Starts and stops pass through every slower speed, so only a band as full as a gait's counts.
  const isGait = (speed: number | undefined): speed is number =>
    speed !== undefined && bandOf(speed) > bandOf(usual) / 4;
  const bandOf = (middle: number) =>
    speeds.filter((speed) => Math.abs(speed / middle - 1) < (SAME_GAIT - 1) / 2).length;
  const slower = commonest(speeds.filter((speed) => speed * NEXT_GAIT < usual));
  const walk = isGait(slower) ? slower : usual;
  const run = commonest(speeds.filter((speed) => speed > walk * NEXT_GAIT)) ?? walk;
  return { walk: Number(walk.toPrecision(2)), run: Number(run.toPrecision(2)) };
}

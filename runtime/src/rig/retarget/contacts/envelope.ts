import { type Column, vectorAt } from "../../columns.ts";
import { minus } from "../../math.ts";
import { lengthOf } from "../../measures.ts";
import { fadeAll } from "../transfer/columns.ts";
import type { Frames } from "../transfer/pose.ts";
import type { Reach } from "./reach.ts";

/** Whether the source's limb ends the clip as it starts it, so that its correction must too. */
export function loops({ times, source: { positions } }: Frames, { top, end }: Reach): boolean {
  const spanAt = (key: number) => minus(vectorAt(positions[end]!, key), vectorAt(positions[top]!, key));
  return lengthOf(minus(spanAt(0), spanAt(times.length - 1))) < 0.025 * lengthOf(spanAt(0));
}

/** Raises levels in one direction, to what is left of those before. `level` is what comes in; what goes out is returned. */
function sweep(levels: Column, times: Float32Array, speed: number, step: 1 | -1, level: number): number {
  const first = step > 0 ? 0 : levels.length - 1;
  for (let key = first, time = times[first]!; key >= 0 && key < levels.length; key += step) {
    level = Math.max(0, levels[key]!, level - speed * Math.abs(times[key]! - time));
    levels[key] = level;
    time = times[key]!;
  }
  return level;
}

/** The least levels, one for each key and none below 0 or the one given, that change by no more than `speed` a second. */
export function envelope(levels: Column, times: Float32Array, speed: number, isLoop: boolean): Column {
  const raised = levels.slice();
  for (const step of [1, -1] as const) {
    const left = sweep(raised, times, speed, step, 0);
    if (isLoop) sweep(raised, times, speed, step, left);
  }
  return raised;
}

/** Widens weights, one for each key, so that they ease in and out over no less than some seconds. */
export function eased(weights: Column, times: Float32Array, seconds: number, isLoop: boolean): Column {
  return fadeAll(envelope(weights, times, 1 / seconds, isLoop), 1, 0);
}

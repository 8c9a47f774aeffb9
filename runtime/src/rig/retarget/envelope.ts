import { minus } from "../math.ts";
import { boneOf, fade, type Frame, lengthOf } from "./pose.ts";
import type { Reach } from "./reach.ts";

/** Whether the source's limb ends the clip as it starts it, so that its correction must too. */
export function loops(frames: readonly Frame[], { top, end }: Reach): boolean {
  const [first, last] = [boneOf(frames[0]!.source, top, end), boneOf(frames.at(-1)!.source, top, end)];
  return lengthOf(minus(first, last)) < 0.025 * lengthOf(first);
}

/** The least levels, one for each key and none below 0 or the one given, that change by no more than `speed` a second. */
export function envelope(
  levels: readonly number[],
  frames: readonly Frame[],
  speed: number,
  isLoop: boolean,
): number[] {
  const raised = levels.map((level) => Math.max(0, level));
  const last = levels.length - 1;
  for (const isForward of [true, false]) {
    let level = 0;
    for (let lap = isLoop ? 2 : 1; lap > 0; lap--) {
      let { time } = frames[isForward ? 0 : last]!;
      for (let step = 0; step <= last; step++) {
        const key = isForward ? step : last - step;
        level = Math.max(raised[key]!, level - speed * Math.abs(frames[key]!.time - time));
        raised[key] = level;
        time = frames[key]!.time;
      }
    }
  }
  return raised;
}

/** Widens weights, one for each key, so that they ease in and out over no less than some seconds. */
export function eased(
  weights: readonly number[],
  frames: readonly Frame[],
  seconds: number,
  isLoop: boolean,
): number[] {
  return envelope(weights, frames, 1 / seconds, isLoop).map((level) => fade(level, 1, 0));
}

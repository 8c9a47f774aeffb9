import { minus } from "../math.ts";
import { boneOf, fade, type Frame, lengthOf } from "./pose.ts";
import type { Reach } from "./reach.ts";

/** Whether the source's limb ends the clip as it starts it, so that its correction must too. */
export function loops(frames: readonly Frame[], { top, end }: Reach): boolean {
  const [first, last] = [boneOf(frames[0]!.source, top, end), boneOf(frames.at(-1)!.source, top, end)];
  return lengthOf(minus(first, last)) < 0.025 * lengthOf(first);
}

/** Widens weights, one for each key, so that they ease in and out over no less than some seconds. */
export function eased(
  weights: readonly number[],
  frames: readonly Frame[],
  seconds: number,
  isLoop: boolean,
): number[] {
  const widened = [...weights];
  const keys = [...weights.keys()];
  for (const order of [keys, keys.toReversed()]) {
    let level = 0;
    for (let lap = isLoop ? 2 : 1; lap > 0; lap--) {
      let { time } = frames[order[0]!]!;
      for (const key of order) {
        level = Math.max(widened[key]!, level - Math.abs(frames[key]!.time - time) / seconds);
        widened[key] = level;
        time = frames[key]!.time;
      }
    }
  }
  return widened.map((level) => fade(level, 1, 0));
}

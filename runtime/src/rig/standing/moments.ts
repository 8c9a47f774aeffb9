// A few poses that stand for all of a file's animations.
import { toModelSpace } from "../pose.ts";
import type { Animation, Rig, Transform } from "../rig.ts";
import { TrackSet } from "../tracks.ts";

/** At most `count` items, evenly spread, the first among them. */
export function spreadOver<Item>(items: readonly Item[], count: number): Item[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, at) => items[Math.floor((at * items.length) / length)]!);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The middles of `count` equal parts. The first frame is not among them, since it is often a T-pose. */
export function momentsOf(duration: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) => ((at + 0.5) * duration) / count);
}

/** An animation's poses at some times, in the space that `top` places the skeleton in. */
export function posesAt(
  rig: Rig,
  tracks: Animation["tracks"],
  times: readonly number[],
  top: Transform,
): Transform[][] {
  const clip = new TrackSet(rig, tracks);
  const localsAt = (time: number) => rig.joints.map((_, joint) => clip.transformAt(joint, time));
  return times.map((time) => toModelSpace(rig, localsAt(time), top));
}

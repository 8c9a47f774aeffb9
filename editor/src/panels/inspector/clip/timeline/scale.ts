import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Moment } from "@animgraph/pipeline/document/moments.ts";
import { clamp } from "@animgraph/runtime/authoring";

/** What the arrow keys move by, in seconds. */
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1 / 60, ArrowRight: 1 / 60 };
const MOST_TICKS = 6;
/** The share of a lane that an item's handle and each letter of its name take, when the inspector is narrowest. */
const HANDLE_SHARE = 0.07;
const LETTER_SHARE = 0.026;

export function keyStep(key: string): number | undefined {
  return KEY_STEPS[key];
}

/** A time that can be stored. Rounding down at the end keeps it inside the clip. */
export function withinClip(time: number, duration: number): number {
  return Math.max(0, Math.min(rounded(time), Math.floor(duration * 1000 + 1e-3) / 1000));
}

export function percentOf(time: number, duration: number): string {
  return `${clamp(time / duration, 0, 1) * 100}%`;
}

/** The time under a point of the screen, on an element that spans the clip. */
export function timeAt(clientX: number, track: Element, duration: number): number {
  const { left, width } = track.getBoundingClientRect();
  return withinClip(((clientX - left) / width) * duration, duration);
}

/** On the track around a handle, which spans the clip. */
export function secondsPerPixel(
  { currentTarget }: { currentTarget: Element },
  track: string,
  duration: number,
): number {
  return duration / (currentTarget.closest(track)?.clientWidth ?? Infinity);
}

export function ticksOf(duration: number): number[] {
  const decade = 10 ** Math.floor(Math.log10(duration / MOST_TICKS));
  const step = [1, 2, 5].map((each) => each * decade).find((each) => duration / each <= MOST_TICKS) ?? 10 * decade;
  return Array.from({ length: Math.ceil(duration / step - 0.4) }, (_, index) => rounded(index * step));
}

/** Gives each item the first row in which it hides no other. A name that would leave the lane goes before its item. */
export function placeItems(items: readonly Moment[], duration: number): { row: number; nameBefore: boolean }[] {
  const taken: { row: number; from: number; to: number }[] = [];
  return items.map(({ name, time, end = time }) => {
    const [start, finish] = [time / duration, end / duration];
    const width = HANDLE_SHARE + name.length * LETTER_SHARE;
    const nameBefore = start + width > 1 && start > 0.5;
    const [from, to] = nameBefore ? [start - width, finish] : [start, Math.max(finish, start + width)];
    let row = 0;
    while (taken.some((other) => other.row === row && other.from <= to && from <= other.to)) row++;
    taken.push({ row, from, to });
    return { row, nameBefore };
  });
}

/** The nearest of some times, if it is within reach. */
export function snapped(time: number, times: readonly number[], reach: number): number {
  const nearest = times.reduce((best, each) => (Math.abs(each - time) < Math.abs(best - time) ? each : best), Infinity);
  return Math.abs(nearest - time) <= reach ? nearest : rounded(time);
}

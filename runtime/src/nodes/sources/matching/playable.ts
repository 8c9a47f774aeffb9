// Which frames of the takes may play.
import { BREAKS, type Take } from "./take.ts";

/** Why a frame does not play. */
export const PLAYS = 0;
export const EXCLUDED = 1;
export const OTHER_TAG = 2;
export const GESTURE = 3;

/** A stretch of a take, in phases. */
export type Stretch = readonly [start: number, end: number];

export interface Labels {
  readonly excluded: readonly Stretch[];
  /** For each of the node's tags. */
  readonly tagged: readonly (readonly Stretch[])[];
}

/** In the body's size: how much higher than is usual at its speed a hand may be, and how far the hip may be off. */
const HAND_TOLERANCE = 0.3;
/** A hand that is less far above the hip may be swinging. */
const RAISED_HAND = 0.5;
const HIP_TOLERANCE = 0.25;
/** Speeds within this of each other count as alike, up to the last bin. */
const SPEED_BIN = 0.5;
const SPEED_BINS = 8;
/** In fewer frames than this, an actor only passes through a posture. */
const SHORTEST_POSTURE = 30;
/** The frames on either side of a gesture, in which the hand is on its way. */
const GESTURE_MARGIN = 12;
const LONGEST_RUNWAY = 127;

function mark(reasons: Uint8Array, stretches: readonly Stretch[], reason: number): void {
  const last = reasons.length - 1;
  // An event's time is typed rounded.
  for (const [start, end] of stretches)
    reasons.fill(reason, Math.ceil(start * last - 0.1), 1 + Math.floor(end * last + 0.1));
}

const median = (values: readonly number[]) => Float32Array.from(values).sort()[values.length >> 1]!;

/** For each speed, how high the hand and the hip usually are. */
function usualHeights(takes: readonly Take[], reasons: readonly Uint8Array[]) {
  const bins = Array.from({ length: SPEED_BINS }, () => ({ hands: [] as number[], hips: [] as number[] }));
  for (const [index, take] of takes.entries()) {
    for (let frame = 0; frame < take.count; frame++) {
      if (reasons[index]![frame] !== PLAYS) continue;
      const { hands, hips } = bins[binOf(take, frame)]!;
      hands.push(take.handHeights[frame]!);
      hips.push(take.hipHeights[frame]!);
    }
  }
  // An actor may sit or lie for longer than they stand. The posture that they travel in tells which is meant.
  const travelling = median(bins.slice(1).flatMap(({ hips }) => hips));
  return bins.map(({ hands, hips }) => {
    const isInPosture = (_: number, at: number) => Math.abs(hips[at]! - travelling) <= HIP_TOLERANCE;
    const hasPosture = hips.filter(isInPosture).length >= SHORTEST_POSTURE;
    const usual = (heights: number[]) => median(hasPosture ? heights.filter(isInPosture) : heights);
    return { hand: usual(hands), hip: usual(hips) };
  });
}

function binOf({ speeds }: Take, frame: number): number {
  return Math.min(SPEED_BINS - 1, Math.floor(speeds[frame]! / SPEED_BIN)) || 0;
}

/** Actors wave, scratch their heads and stand in a T between their moves. The features see none of that. */
function markGestures(takes: readonly Take[], reasons: readonly Uint8Array[]): void {
  const usual = usualHeights(takes, reasons);
  for (const [index, take] of takes.entries()) {
    const [own, given] = [reasons[index]!, reasons[index]!.slice()];
    for (let frame = 0; frame < take.count; frame++) {
      const { hand, hip } = usual[binOf(take, frame)]!;
      const isOdd =
        take.handHeights[frame]! > Math.max(RAISED_HAND, hand + HAND_TOLERANCE) ||
        Math.abs(take.hipHeights[frame]! - hip) > HIP_TOLERANCE;
      if (!isOdd || given[frame] !== PLAYS) continue;
      let [first, last] = [frame, frame];
      while (first > Math.max(0, frame - GESTURE_MARGIN) && !(take.flags[first - 1]! & BREAKS)) first--;
      while (last < Math.min(take.count - 1, frame + GESTURE_MARGIN) && !(take.flags[last]! & BREAKS)) last++;
      for (let near = first; near <= last; near++) own[near] ||= GESTURE;
    }
  }
}

/** For each take and frame, why it does not play while a tag is chosen. A tag of -1 chooses the frames that have none. */
export function findReasons(takes: readonly Take[], labels: readonly Labels[], tag: number, skipsGestures: boolean) {
  const reasons = takes.map(({ count }, index) => {
    const { excluded, tagged } = labels[index]!;
    const own = new Uint8Array(count).fill(tag < 0 ? PLAYS : OTHER_TAG);
    mark(own, tagged[tag] ?? tagged.flat(), tag < 0 ? OTHER_TAG : PLAYS);
    mark(own, excluded, EXCLUDED);
    return own;
  });
  if (!skipsGestures) return reasons;
  const calm = reasons.map((own) => own.slice());
  markGestures(takes, calm);
  return calm.some((own) => own.includes(PLAYS)) ? calm : reasons;
}

/** For each frame, how many more can play after it, or -1 if it does not play. */
export function findRunways({ count, flags, loops }: Take, reasons: Uint8Array): Int8Array {
  const runways = new Int8Array(count);
  if (loops && reasons.every((reason) => reason === PLAYS)) return runways.fill(LONGEST_RUNWAY);
  for (let frame = count - 1, ahead = -1; frame >= 0; frame--) {
    ahead = reasons[frame] !== PLAYS ? -1 : flags[frame]! & BREAKS ? 0 : Math.min(LONGEST_RUNWAY, ahead + 1);
    runways[frame] = ahead;
  }
  return runways;
}

// The upright axis of a curve's lane. A height is 0 at the bottom of its range and 1 at the top.
import { rounded } from "@animgraph/pipeline/clips/clip-data.ts";
import type { CurveKey } from "@animgraph/pipeline/document/curves.ts";

export interface Range {
  readonly low: number;
  readonly high: number;
}

/** Most curves are weights. */
const WEIGHT: Range = { low: 0, high: 1 };
/** How far past an edge, in heights, the pointer goes before it takes a value out of the range. */
const EDGE_HOLD = 1;

/** A range that holds all the keys, and at least another. */
export function rangeOf(keys: readonly CurveKey[], least = WEIGHT): Range {
  return keys.reduce(({ low, high }, { value }) => ({ low: Math.min(low, value), high: Math.max(high, value) }), least);
}

export function heightOf(value: number, { low, high }: Range): number {
  return (value - low) / (high - low);
}

/** A round number near a twentieth of the range. */
function stepOf({ low, high }: Range): number {
  return 10 ** Math.round(Math.log10(high - low)) / 20;
}

/** The round value under the pointer. The edges hold it for a while, so that 0 and 1 are easy to hit. */
export function valueOf(height: number, range: Range): number {
  const { low, high } = range;
  if (height >= 1 && height <= 1 + EDGE_HOLD) return high;
  if (height <= 0 && height >= -EDGE_HOLD) return low;
  const held = height > 1 ? height - EDGE_HOLD : height < 0 ? height + EDGE_HOLD : height;
  const step = stepOf(range);
  return rounded(Math.round((low + held * (high - low)) / step) * step);
}

/** What the up and down keys change a value by. Shift makes it finer. */
export function valueStep({ key, shiftKey }: { key: string; shiftKey: boolean }, range: Range): number | undefined {
  const size = stepOf(range) / (shiftKey ? 10 : 1);
  return key === "ArrowUp" ? size : key === "ArrowDown" ? -size : undefined;
}

// A series is one number's values over a track's keys. Its ends are stored first, then the key between them, and so on
// by halves. Each key is predicted from those around it, and only the whole steps by which it differs are stored. The
// prediction is made from the values as they will be read, so no error passes half a step, and smooth motion leaves
// little but zeros. runtime/kernels/packed/series.ts reads it.
import type { BitWriter } from "./bit-writer.ts";

export const STEP_BITS = 7;
const DEPTH_BITS = 5;
const MEAN_BITS = 4;
const FIRST_SIZE = 6;

export interface Series {
  /** As they will be read. */
  readonly values: Float64Array;
  /** In the order that they are stored: the first key's, the last one's, and then the rounds. */
  readonly codes: Uint32Array;
  /** How many rounds hold more than zeros. */
  readonly depth: number;
  readonly changes: boolean;
}

/** From 2⁻²⁶ to 56, four to each doubling. */
export function stepOf(index: number): number {
  return ((4 + (index & 3)) * ((1 << (index >> 2)) >>> 0)) / (1 << 28);
}

/** Half the widest gap between the keys of the first round. It is 0 for one or two keys. */
function firstGap(count: number): number {
  return count > 2 ? 1 << (31 - Math.clz32(count - 2)) : 0;
}

/** From the keys that lie one and three gaps to either side, as far as there are any. */
function predict(values: Float64Array, last: number, key: number, gap: number): number {
  const before = values[key - gap]!;
  if (key + gap > last) return before + ((values[last]! - before) * gap) / (last - key + gap);
  const after = values[key + gap]!;
  const hasEarlier = key >= 3 * gap;
  const earlier = hasEarlier ? values[key - 3 * gap]! : 0;
  if (key + 3 * gap > last) return hasEarlier ? (6 * before + 3 * after - earlier) / 8 : (before + after) / 2;
  const later = values[key + 3 * gap]!;
  return hasEarlier ? (9 * (before + after) - earlier - later) / 16 : (3 * before + 6 * after - later) / 8;
}

const MOST_STEPS = 2 ** 29;

/** Stores a key, and returns how many steps it is from its prediction. */
function store(exact: Float64Array, step: number, values: Float64Array, key: number, predicted: number): number {
  const steps = Math.round((exact[key]! - predicted) / step);
  values[key] = predicted + steps * step;
  return steps;
}

/** As 0, -1, 1, -2… */
function codeOf(steps: number): number {
  return (steps << 1) ^ (steps >> 31);
}

/** Undefined if the step is too fine for values of this size. */
export function quantise(exact: Float64Array, step: number): Series | undefined {
  const last = exact.length - 1;
  const [values, codes] = [new Float64Array(last + 1), new Uint32Array(last + 1)];
  const first = store(exact, step, values, 0, 0);
  const end = last > 0 ? store(exact, step, values, last, values[0]!) : 0;
  if (!(Math.max(Math.abs(first), Math.abs(end)) < MOST_STEPS)) return undefined;
  codes.set([first, end].slice(0, last + 1).map(codeOf));
  let depth = 0;
  for (let gap = firstGap(last + 1), round = 1, stored = 2; gap > 0; gap >>= 1, round++) {
    for (let key = gap; key < last; key += 2 * gap) {
      const steps = store(exact, step, values, key, predict(values, last, key, gap));
      if (!(Math.abs(steps) < MOST_STEPS)) return undefined;
      codes[stored++] = codeOf(steps);
      if (steps !== 0) depth = round;
    }
  }
  const changes = end !== 0 || depth > 0;
  return { values: changes ? values : values.fill(values[0]!), codes, depth, changes };
}

/** The Rice size for codes whose recent mean, times 16, is this. */
function sizeFor(mean: number): number {
  return mean < 24 ? 0 : 27 - Math.clz32(mean);
}

function writeOne(bits: BitWriter, { codes, depth, changes }: Series): void {
  const count = codes.length;
  const writeUnlessZero = (code: number, size: number) => {
    bits.bits(Number(code !== 0), 1);
    if (code !== 0) bits.rice(code, size);
  };
  writeUnlessZero(codes[0]!, FIRST_SIZE);
  if (count > 1) bits.bits(Number(changes), 1);
  if (!changes) return;
  const opening = codes.subarray(2, 6);
  const typical = opening.reduce((sum, code) => sum + code, 0) / (opening.length || 1);
  const size = Math.min(2 ** MEAN_BITS - 1, 31 - Math.clz32(Math.max(1, typical)));
  let mean = 16 << size;
  bits.bits(depth, DEPTH_BITS);
  bits.bits(size, MEAN_BITS);
  writeUnlessZero(codes[1]!, sizeFor(mean));
  for (let gap = firstGap(count), round = 1, next = 2; round <= depth; gap >>= 1, round++) {
    for (let key = gap; key < count - 1; key += 2 * gap) {
      bits.rice(codes[next]!, sizeFor(mean));
      mean = (5 * mean + 48 * Math.min(codes[next++]!, 1 << 20)) >> 3;
    }
    mean >>= 1;
  }
}

/** Several series that share a step. */
export function writeSeries(bits: BitWriter, step: number, series: readonly Series[]): void {
  bits.bits(step, STEP_BITS);
  for (const each of series) writeOne(bits, each);
}

// The reader of runtime/src/packed/write/series.ts, which explains the code. Both must predict alike, to the last bit.
import { bits, rice } from "./bits";

const FIRST_SIZE: u32 = 6;

@inline
function valueAt(values: usize, key: i32): f64 {
  return load<f64>(values + (<usize>key << 3));
}

@inline
function predict(values: usize, last: i32, key: i32, gap: i32): f64 {
  const before = valueAt(values, key - gap);
  if (key + gap > last) return before + ((valueAt(values, last) - before) * gap) / (last - key + gap);
  const after = valueAt(values, key + gap);
  const hasEarlier = key >= 3 * gap;
  const earlier = hasEarlier ? valueAt(values, key - 3 * gap) : 0;
  if (key + 3 * gap > last) return hasEarlier ? (6 * before + 3 * after - earlier) / 8 : (before + after) / 2;
  const later = valueAt(values, key + 3 * gap);
  return hasEarlier ? (9 * (before + after) - earlier - later) / 16 : (3 * before + 6 * after - later) / 8;
}

@inline
function sizeFor(mean: u32): u32 {
  return mean < 24 ? 0 : 27 - clz(mean);
}

@inline
function signed(code: u32): f64 {
  return <f64>(<i32>(code >>> 1) ^ -<i32>(code & 1));
}

function readOne(values: usize, count: i32, step: f64): void {
  const last = count - 1;
  const start = bits(1) == 0 ? 0 : signed(rice(FIRST_SIZE)) * step;
  store<f64>(values, start);
  if (count == 1 || bits(1) == 0) {
    for (let key = 1; key < count; key++) store<f64>(values + (<usize>key << 3), start);
    return;
  }
  let depth = <i32>bits(5);
  let mean: u32 = 16 << bits(4);
  store<f64>(values + (<usize>last << 3), start + (bits(1) == 0 ? 0 : signed(rice(sizeFor(mean))) * step));
  for (let gap = count > 2 ? 1 << (31 - clz(count - 2)) : 0; gap > 0; gap >>= 1, depth--) {
    for (let key = gap; key < last; key += 2 * gap) {
      const code = depth > 0 ? rice(sizeFor(mean)) : 0;
      mean = (5 * mean + 48 * min<u32>(code, 1 << 20)) >> 3;
      store<f64>(values + (<usize>key << 3), predict(values, last, key, gap) + signed(code) * step);
    }
    mean >>= 1;
  }
}

/** Reads a step, and then so many series of float64s, one after another. */
export function readSeries(out: usize, parts: i32, count: i32): void {
  const index = bits(7);
  const step = (<f64>(4 + (index & 3)) * <f64>(<u64>1 << (index >> 2))) / <f64>(1 << 28);
  for (let part = 0; part < parts; part++) readOne(out + (<usize>(part * count) << 3), count, step);
}

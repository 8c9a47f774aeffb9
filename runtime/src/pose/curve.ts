/** Keys of one value, interpolated as the glTF specification says. A curve of four components is a rotation. */
export interface Curve {
  readonly interpolation: "step" | "linear" | "cubic";
  /** Seconds, never decreasing. */
  readonly times: Float32Array;
  /** One value per key; for a cubic curve three: in-tangent, value, out-tangent. */
  readonly values: Float32Array;
}

export function componentsOf({ interpolation, times, values }: Curve): number {
  return values.length / times.length / (interpolation === "cubic" ? 3 : 1);
}

export function keyAtOrBefore(times: Float32Array, time: number): number {
  let low = 0;
  for (let high = times.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (times[middle]! <= time) low = middle;
    else high = middle;
  }
  return low;
}

export function dotProduct(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index]! * b[index]!;
  return sum;
}

export function slerp(a: readonly number[], b: readonly number[], t: number): number[] {
  const cosine = dotProduct(a, b);
  const angle = Math.acos(Math.min(1, Math.abs(cosine)));
  const keep = angle < 1e-6 ? 1 - t : Math.sin((1 - t) * angle);
  const take = (angle < 1e-6 ? t : Math.sin(t * angle)) * (cosine < 0 ? -1 : 1);
  return a.map((value, index) => value * keep + b[index]! * take);
}

function normalize(quaternion: number[]): number[] {
  const length = Math.sqrt(dotProduct(quaternion, quaternion));
  if (!(length > 1e-15)) return [0, 0, 0, 1];
  for (let part = 0; part < 4; part++) quaternion[part]! /= length;
  return quaternion;
}

/** Literals have the exact size, where a list that is pushed to takes room for 17 numbers. */
function elementOf(values: Float32Array, size: number, index: number): number[] {
  const at = index * size;
  if (size === 4) return [values[at]!, values[at + 1]!, values[at + 2]!, values[at + 3]!];
  return size === 3 ? [values[at]!, values[at + 1]!, values[at + 2]!] : [...values.subarray(at, at + size)];
}

/** The curve's value at a time. This is for baking; playback goes through the sample kernel. */
export function valueAt(curve: Curve, time: number): number[] {
  const { interpolation, times, values } = curve;
  const size = componentsOf(curve);
  const key = keyAtOrBefore(times, time);
  const start = times[key]!;
  const span = key + 1 < times.length ? times[key + 1]! - start : 0;
  const t = (time - start) / span;
  let value = elementOf(values, size, interpolation === "cubic" ? 3 * key + 1 : key);
  if (span > 0 && t > 0 && interpolation === "cubic") {
    const leaving = elementOf(values, size, 3 * key + 2);
    const arriving = elementOf(values, size, 3 * key + 3);
    const end = elementOf(values, size, 3 * key + 4);
    const ease = t * t * (3 - 2 * t);
    for (let i = 0; i < size; i++)
      value[i] =
        value[i]! + (end[i]! - value[i]!) * ease + span * t * (t - 1) * (leaving[i]! * (t - 1) + arriving[i]! * t);
  } else if (span > 0 && t > 0 && interpolation === "linear") {
    const end = elementOf(values, size, key + 1);
    if (size === 4) value = slerp(value, end, t);
    else for (let i = 0; i < size; i++) value[i]! += (end[i]! - value[i]!) * t;
  }
  return size === 4 ? normalize(value) : value;
}

/** The curve's values at rising times, one after another. */
export function valuesAt(curve: Curve, times: Float32Array): Float64Array {
  const { interpolation, times: own, values } = curve;
  const size = componentsOf(curve);
  const out = new Float64Array(size * times.length);
  for (let index = 0, key = 0; index < times.length; index++) {
    const time = times[index]!;
    while (key + 1 < own.length && own[key + 1]! <= time) key++;
    // Most times are those of keys, which need no interpolation.
    const isKey = interpolation !== "cubic" && (own[key]! >= time || key + 1 === own.length);
    let squared = 0;
    for (let at = size * key; isKey && at < size * (key + 1); at++) squared += values[at]! * values[at]!;
    const length = size === 4 ? Math.sqrt(squared) : 1;
    if (isKey && length > 1e-15)
      for (let part = 0; part < size; part++) out[size * index + part] = values[size * key + part]! / length;
    else out.set(valueAt(curve, time), size * index);
  }
  return out;
}

/** Whether a rotation turns by more than 90° on its way to a key, so that the kernel's slerp would lose accuracy. */
function isWide(values: Float32Array, key: number): boolean {
  let cosine = 0;
  for (let at = 4 * key; at < 4 * key + 4; at++) cosine += values[at]! * values[at - 4]!;
  return Math.abs(cosine) < Math.SQRT1_2;
}

/** The same curve with a key added inside each wide turn. */
export function splitWideTurns<Of extends Curve>(curve: Of): Of {
  if (curve.interpolation !== "linear" || componentsOf(curve) !== 4) return curve;
  const { times, values } = curve;
  let first = 1;
  while (first < times.length && !isWide(values, first)) first++;
  if (first === times.length) return curve;
  const keys = [...times].flatMap((time, key) => {
    const kept = { time, value: [...values.subarray(4 * key, 4 * key + 4)] };
    const before = times[key - 1] ?? time;
    const middle = Math.fround((before + time) / 2);
    return before < middle && middle < time && isWide(values, key)
      ? [{ time: middle, value: valueAt(curve, middle) }, kept]
      : [kept];
  });
  return {
    ...curve,
    times: Float32Array.from(keys, ({ time }) => time),
    values: Float32Array.from(keys.flatMap(({ value }) => value)),
  };
}

/** Exporters leave noise on tracks that do not move: a few float32 steps of the value, or of a larger `extent`. */
export function noiseOf(value: readonly number[], extent = 0): number {
  return 1e-6 * Math.max(extent, Math.sqrt(dotProduct(value, value))) + 1e-8;
}

export function isConstant(curve: Curve, extent = 0): boolean {
  const { times, values } = curve;
  if (times.length === 1) return true;
  const size = componentsOf(curve);
  const cubic = curve.interpolation === "cubic";
  const first = elementOf(values, size, cubic ? 1 : 0);
  const tolerance = noiseOf(first, extent);
  for (let at = 0, element = 0; at < values.length; element++) {
    const isTangent = cubic && element % 3 !== 1;
    for (let part = 0; part < size; part++)
      if (!(Math.abs(values[at++]! - (isTangent ? 0 : first[part]!)) <= tolerance)) return false;
  }
  return true;
}

/** Every key time of the curves, once, in order. */
export function unionOfTimes(timelines: readonly ArrayLike<number>[]): Float32Array {
  // Most curves have the times of the one before.
  const distinct = timelines
    .map((times) => (times instanceof Float32Array ? times : new Float32Array(times)))
    .filter((times, index, all) => index === 0 || !areSame(times, all[index - 1]!));
  const all = new Float32Array(distinct.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const times of distinct) all.set(times, (end += times.length) - times.length);
  return all.slice(0, dropRepeats(all.sort()));
}

/** Moves the distinct ones of sorted times to the front, and counts them. */
function dropRepeats(times: Float32Array): number {
  let count = 0;
  for (let key = 0; key < times.length; key++)
    if (count === 0 || times[key]! > times[count - 1]!) times[count++] = times[key]!;
  return count;
}

export function areSame(a: Float32Array, b: Float32Array): boolean {
  if (a.length !== b.length) return false;
  for (let key = 0; key < a.length; key++) if (a[key] !== b[key]) return false;
  return true;
}

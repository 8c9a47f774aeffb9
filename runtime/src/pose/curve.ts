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

function keyAtOrBefore(times: Float32Array, time: number): number {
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

/** The same curve with a key added inside each turn wider than 90°, where the kernel's slerp would lose accuracy. */
export function splitWideTurns<Of extends Curve>(curve: Of): Of {
  if (curve.interpolation !== "linear" || componentsOf(curve) !== 4) return curve;
  const { times, values } = curve;
  const isWide = (key: number) => {
    let cosine = 0;
    for (let at = 4 * key; at < 4 * key + 4; at++) cosine += values[at]! * values[at - 4]!;
    return key > 0 && Math.abs(cosine) < Math.SQRT1_2;
  };
  if (!times.some((_, key) => isWide(key))) return curve;
  const keys = [...times].flatMap((time, key) => {
    const kept = { time, value: [...values.subarray(4 * key, 4 * key + 4)] };
    const before = times[key - 1] ?? time;
    const middle = Math.fround((before + time) / 2);
    return isWide(key) && before < middle && middle < time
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
export function unionOfTimes(timelines: Iterable<Iterable<number>>): Float32Array {
  const all = new Set<number>();
  for (const times of new Set(timelines)) for (const time of times) all.add(Math.fround(time));
  return Float32Array.from(all).sort();
}

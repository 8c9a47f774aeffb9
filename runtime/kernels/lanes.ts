// Arithmetic on four joints at once. A quaternion is four vectors in a row: x, y, z, w.

@inline export function plus(a: v128, b: v128): v128 { return f32x4.add(a, b); }
@inline export function minus(a: v128, b: v128): v128 { return f32x4.sub(a, b); }
@inline export function times(a: v128, b: v128): v128 { return f32x4.mul(a, b); }

// Constants are loaded, because V8 builds a literal vector from three instructions at each use.
const CONSTANTS = memory.data<f32>([1, 1, 1, 1, -0.0, -0.0, -0.0, -0.0], 16);
@inline export function one(): v128 { return v128.load(CONSTANTS); }
@inline export function signOf(a: v128): v128 { return v128.and(a, v128.load(CONSTANTS, 16)); }

@inline
export function copyThree(out: usize, from: usize): void {
  v128.store(out, v128.load(from));
  v128.store(out, v128.load(from, 16), 16);
  v128.store(out, v128.load(from, 32), 32);
}

@inline
export function copyFour(out: usize, from: usize): void {
  copyThree(out, from);
  v128.store(out, v128.load(from, 48), 48);
}

@inline
export function lerp(a: v128, b: v128, weight: v128): v128 {
  return plus(a, times(minus(b, a), weight));
}

@inline
export function lerpThree(a: v128, b: v128, c: v128, wb: v128, wc: v128): v128 {
  return plus(a, plus(times(minus(b, a), wb), times(minus(c, a), wc)));
}

@inline
export function dot(ax: v128, ay: v128, az: v128, aw: v128, bx: v128, by: v128, bz: v128, bw: v128): v128 {
  return plus(plus(times(ax, bx), times(ay, by)), plus(times(az, bz), times(aw, bw)));
}

@inline
export function storeNormalized(out: usize, x: v128, y: v128, z: v128, w: v128): void {
  const scale = f32x4.div(one(), f32x4.sqrt(dot(x, y, z, w, x, y, z, w)));
  v128.store(out, times(x, scale));
  v128.store(out, times(y, scale), 16);
  v128.store(out, times(z, scale), 32);
  v128.store(out, times(w, scale), 48);
}

/** Stores the Hamilton product of a and b, times a scale. */
@inline
export function storeProduct(
  out: usize,
  ax: v128, ay: v128, az: v128, aw: v128,
  bx: v128, by: v128, bz: v128, bw: v128,
  scale: v128 = one(),
): void {
  v128.store(out, times(plus(plus(times(aw, bx), times(ax, bw)), minus(times(ay, bz), times(az, by))), scale));
  v128.store(out, times(plus(plus(times(aw, by), times(ay, bw)), minus(times(az, bx), times(ax, bz))), scale), 16);
  v128.store(out, times(plus(plus(times(aw, bz), times(az, bw)), minus(times(ax, by), times(ay, bx))), scale), 32);
  v128.store(out, times(minus(minus(times(aw, bw), times(ax, bx)), plus(times(ay, by), times(az, bz))), scale), 48);
}

/** Whether no bit is set in any of them. */
@inline
export function isZero(a: v128, b: v128, c: v128): bool {
  return !v128.any_true(v128.or(v128.or(a, b), c));
}

@inline
export function normalize(rotations: usize): void {
  storeNormalized(rotations, v128.load(rotations), v128.load(rotations, 16), v128.load(rotations, 32), v128.load(rotations, 48));
}

/** The sum of a vector's lanes, in every lane. */
@inline
export function total(v: v128): v128 {
  const pairs = plus(v, f32x4.shuffle(v, v, 1, 0, 3, 2));
  return plus(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

// Arithmetic on four joints at once. A quaternion is four vectors in a row: x, y, z, w.

@inline export function plus(a: v128, b: v128): v128 { return f32x4.add(a, b); }
@inline export function minus(a: v128, b: v128): v128 { return f32x4.sub(a, b); }
@inline export function times(a: v128, b: v128): v128 { return f32x4.mul(a, b); }
@inline export function one(): v128 { return f32x4(1, 1, 1, 1); }
@inline export function signOf(a: v128): v128 { return v128.and(a, f32x4(-0.0, -0.0, -0.0, -0.0)); }

@inline
export function lerp(a: v128, b: v128, weight: v128): v128 {
  return plus(a, times(minus(b, a), weight));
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

/** Stores the normalised Hamilton product of a and b. */
@inline
export function storeProduct(
  out: usize,
  ax: v128, ay: v128, az: v128, aw: v128,
  bx: v128, by: v128, bz: v128, bw: v128,
): void {
  storeNormalized(
    out,
    plus(plus(times(aw, bx), times(ax, bw)), minus(times(ay, bz), times(az, by))),
    plus(plus(times(aw, by), times(ay, bw)), minus(times(az, bx), times(ax, bz))),
    plus(plus(times(aw, bz), times(az, bw)), minus(times(ax, by), times(ay, bx))),
    minus(minus(times(aw, bw), times(ax, bx)), plus(times(ay, by), times(az, bz))),
  );
}

/** The sum of a vector's lanes, in every lane. */
@inline
export function total(v: v128): v128 {
  const pairs = plus(v, f32x4.shuffle(v, v, 1, 0, 3, 2));
  return plus(pairs, f32x4.shuffle(pairs, pairs, 2, 3, 0, 1));
}

// One vector or quaternion to a v128. A vector's last lane is 0.

/** The square of a length that has no direction. */
export const NEGLIGIBLE: f32 = 1e-20;

// Not those of ../lanes.ts, which has static data.
@inline export function plus(a: v128, b: v128): v128 { return f32x4.add(a, b); }
@inline export function minus(a: v128, b: v128): v128 { return f32x4.sub(a, b); }
@inline export function times(a: v128, b: v128): v128 { return f32x4.mul(a, b); }

@inline export function xOf(v: v128): f32 { return f32x4.extract_lane(v, 0); }
@inline export function yOf(v: v128): f32 { return f32x4.extract_lane(v, 1); }
@inline export function zOf(v: v128): f32 { return f32x4.extract_lane(v, 2); }
@inline export function withY(v: v128, y: f32): v128 { return f32x4.replace_lane(v, 1, y); }
@inline export function raised(v: v128, by: f32): v128 { return withY(v, yOf(v) + by); }
@inline export function scaled(v: v128, factor: f32): v128 { return times(v, f32x4.splat(factor)); }
@inline export function up(): v128 { return f32x4(0, 1, 0, 0); }
@inline export function noTurn(): v128 { return f32x4(0, 0, 0, 1); }
@inline export function clamp(value: f32, least: f32, most: f32): f32 { return atLeast(atMost(value, most), least); }

// WebAssembly's own min and max are slow, because they have to mind NaN and −0.
@inline export function atLeast(value: f32, least: f32): f32 { return value > least ? value : least; }
@inline export function atMost(value: f32, most: f32): f32 { return value < most ? value : most; }

@inline function yzx(v: v128): v128 { return f32x4.shuffle(v, v, 1, 2, 0, 3); }

/** Of vectors or of quaternions. */
@inline
export function dot(a: v128, b: v128): f32 {
  const products = times(a, b);
  const pairs = plus(products, f32x4.shuffle(products, products, 2, 3, 0, 1));
  return xOf(pairs) + yOf(pairs);
}

@inline export function length(v: v128): f32 { return sqrt(dot(v, v)); }
@inline export function cross(a: v128, b: v128): v128 { return yzx(minus(times(a, yzx(b)), times(yzx(a), b))); }
@inline export function lerp(a: v128, b: v128, share: f32): v128 { return plus(a, scaled(minus(b, a), share)); }

@inline
export function unitOr(v: v128, fallback: v128): v128 {
  const squares = dot(v, v);
  return squares > NEGLIGIBLE && squares < f32.MAX_VALUE ? scaled(v, 1 / sqrt(squares)) : fallback;
}

/** Every bit is set in the lanes that are finite. */
@inline export function finiteLanes(v: v128): v128 { return f32x4.eq(minus(v, v), f32x4(0, 0, 0, 0)); }

@inline export function inverse(q: v128): v128 { return times(q, f32x4(-1, -1, -1, 1)); }

/** Turns by `b` first, then by `a`. */
@inline
export function multiply(a: v128, b: v128): v128 {
  const byW = times(f32x4.shuffle(a, a, 3, 3, 3, 3), b);
  const first = times(f32x4.shuffle(a, a, 0, 1, 2, 0), f32x4.shuffle(b, b, 3, 3, 3, 0));
  const second = times(f32x4.shuffle(a, a, 1, 2, 0, 1), f32x4.shuffle(b, b, 2, 0, 1, 1));
  const third = times(f32x4.shuffle(a, a, 2, 0, 1, 2), f32x4.shuffle(b, b, 1, 2, 0, 2));
  const sum = plus(first, second);
  return plus(minus(byW, third), f32x4.shuffle(sum, f32x4.neg(sum), 0, 1, 2, 7));
}

@inline
export function rotate(q: v128, v: v128): v128 {
  const half = cross(q, v);
  const twice = plus(half, half);
  return plus(plus(v, times(f32x4.shuffle(q, q, 3, 3, 3, 3), twice)), cross(q, twice));
}

/** A negative scale reverses the turns about the other two axes. */
@inline
export function mirror(q: v128, scale: v128): v128 {
  const signs = yzx(i32x4.shl(i32x4.shr_u(scale, 31), 31));
  return v128.xor(q, v128.xor(signs, yzx(signs)));
}

/** The shortest turn from one direction to another, of any lengths. None if they have no length, or are opposite. */
export function arc(from: v128, to: v128): v128 {
  const w = sqrt(dot(from, from) * dot(to, to)) + dot(from, to);
  return unitOr(f32x4.replace_lane(cross(from, to), 3, w), noTurn());
}

export function nlerp(a: v128, b: v128, share: f32): v128 {
  return unitOr(plus(scaled(a, 1 - share), scaled(b, dot(a, b) < 0 ? -share : share)), a);
}

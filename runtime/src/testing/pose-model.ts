// The pose algebra in plain float64, one joint at a time. The kernels are checked against it.

export const IDENTITY = { t: [0, 0, 0], r: [0, 0, 0, 1], s: [1, 1, 1], morph: 0 };

export const dot = (a, b) => a.reduce((sum, value, index) => sum + value * b[index], 0);
const lerp = (a, b, w) => a.map((value, index) => value + (b[index] - value) * w);
export const unit = (q) => q.map((value) => value / Math.hypot(...q));
export const inverse = ([x, y, z, w]) => [-x, -y, -z, w];
const cross = ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx];

export function product(a, b) {
  const [u, v] = [a.slice(0, 3), b.slice(0, 3)];
  return [...cross(u, v).map((value, axis) => value + a[3] * v[axis] + b[3] * u[axis]), a[3] * b[3] - dot(u, v)];
}

export const turn = (q, vector) => product(product(q, [...vector, 0]), inverse(q)).slice(0, 3);

export function about(axis, degrees) {
  const half = (degrees * Math.PI) / 360;
  const direction = typeof axis === "string" ? ["x", "y", "z"].map((name) => Number(name === axis)) : unit(axis);
  return [...direction.map((part) => part * Math.sin(half)), Math.cos(half)];
}

export function nlerp(a, b, w) {
  return unit(lerp(a, dot(a, b) < 0 ? b.map((value) => -value) : b, w));
}

export function degreesBetween(a, b) {
  const [x, y, z, w] = product(inverse([...a]), [...b]);
  return (Math.atan2(Math.hypot(x, y, z), Math.abs(w)) * 360) / Math.PI;
}

export function blend(a, b, w) {
  return {
    t: lerp(a.t, b.t, w),
    r: nlerp(a.r, b.r, w),
    s: lerp(a.s, b.s, w),
    morph: a.morph + (b.morph - a.morph) * w,
  };
}

export function add(base, delta, w) {
  return {
    t: base.t.map((value, axis) => value + w * delta.t[axis]),
    r: nlerp(base.r, product(base.r, delta.r), w),
    s: base.s.map((value, axis) => value * (1 + (delta.s[axis] - 1) * w)),
    morph: base.morph + w * delta.morph,
  };
}

export function subtract(pose, reference) {
  return {
    t: pose.t.map((value, axis) => value - reference.t[axis]),
    r: product(inverse(reference.r), pose.r),
    s: pose.s.map((value, axis) => value / reference.s[axis]),
    morph: pose.morph - reference.morph,
  };
}

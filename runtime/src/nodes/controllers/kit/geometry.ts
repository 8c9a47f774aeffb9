// Geometry for pose work. Every operation writes to `this`, which may also be an operand, and allocates nothing.
// V8 boxes a float that crosses a call it has not inlined, so a lone number travels in a `Real`. Fields start as
// fractions, which has V8 store them as doubles from the first.
import type { Vector3 } from "../../../rig/rig.ts";

/** Inputs are cut off here, so that their squares stay finite. */
const FARTHEST = 1e12;
/** The square of a length that has no direction. */
const NEGLIGIBLE = 1e-20;

/** Between rotations this alike, about 3° apart, nlerp is within a millionth of a radian of slerp. */
const NEARLY_ALIKE = 0.9997;

export class Real {
  value = 0.5;

  constructor(value = 0) {
    this.value = value;
  }
}

const result = /* @__PURE__ */ new Real();

/** The result is reused by the next call of this, `length` or `distance`. */
export function dot(a: Vec, b: Vec): Real {
  result.value = a.x * b.x + a.y * b.y + a.z * b.z;
  return result;
}

export function length({ x, y, z }: Vec): Real {
  result.value = Math.sqrt(x * x + y * y + z * z);
  return result;
}

export function distance(a: Vec, b: Vec): Real {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  result.value = Math.sqrt(x * x + y * y + z * z);
  return result;
}

export class Vec {
  x = 0.5;
  y = 0.5;
  z = 0.5;

  constructor([x = 0, y = 0, z = 0]: readonly number[] = []) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  copy(from: Pick<Vec, "x" | "y" | "z">): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    return this;
  }

  /** Returns whether the numbers are of a size to work with. */
  take(from: Float64Array, at: number): boolean {
    this.x = from[at]!;
    this.y = from[at + 1]!;
    this.z = from[at + 2]!;
    return Math.abs(this.x) + Math.abs(this.y) + Math.abs(this.z) < FARTHEST;
  }

  load(from: Float64Array, at: number): this {
    if (!this.take(from, at)) this.cutOff();
    return this;
  }

  store(to: Float64Array, at: number): void {
    to[at] = this.x;
    to[at + 1] = this.y;
    to[at + 2] = this.z;
  }

  add(a: Vec, b: Vec): this {
    this.x = a.x + b.x;
    this.y = a.y + b.y;
    this.z = a.z + b.z;
    return this;
  }

  subtract(a: Vec, b: Vec): this {
    this.x = a.x - b.x;
    this.y = a.y - b.y;
    this.z = a.z - b.z;
    return this;
  }

  /** Component by component. */
  multiply(a: Vec, b: Vec): this {
    this.x = a.x * b.x;
    this.y = a.y * b.y;
    this.z = a.z * b.z;
    return this;
  }

  /** Component by component. A divisor of 0 gives 0. */
  divide(a: Vec, b: Vec): this {
    this.x = b.x === 0 ? 0 : a.x / b.x;
    this.y = b.y === 0 ? 0 : a.y / b.y;
    this.z = b.z === 0 ? 0 : a.z / b.z;
    return this;
  }

  scale(a: Pick<Vec, "x" | "y" | "z">, { value }: Real): this {
    this.x = a.x * value;
    this.y = a.y * value;
    this.z = a.z * value;
    return this;
  }

  /** `a + b × factor` */
  addScaled(a: Vec, b: Vec, { value }: Real): this {
    this.x = a.x + b.x * value;
    this.y = a.y + b.y * value;
    this.z = a.z + b.z * value;
    return this;
  }

  lerp(a: Vec, b: Vec, { value }: Real): this {
    this.x = a.x + (b.x - a.x) * value;
    this.y = a.y + (b.y - a.y) * value;
    this.z = a.z + (b.z - a.z) * value;
    return this;
  }

  cross(a: Vec, b: Vec): this {
    const x = a.y * b.z - a.z * b.y;
    const y = a.z * b.x - a.x * b.z;
    this.z = a.x * b.y - a.y * b.x;
    this.x = x;
    this.y = y;
    return this;
  }

  /** The part of `a` that is perpendicular to a unit vector. */
  reject(a: Vec, axis: Vec): this {
    const along = a.x * axis.x + a.y * axis.y + a.z * axis.z;
    this.x = a.x - axis.x * along;
    this.y = a.y - axis.y * along;
    this.z = a.z - axis.z * along;
    return this;
  }

  /** Some unit vector that is perpendicular to another. */
  across(axis: Vec): this {
    this.cross(axis, Math.abs(axis.x) < 0.9 ? SIDE : UP).normalize();
    return this;
  }

  /** Returns false, and changes nothing, if it has no direction. */
  normalize(): boolean {
    const squares = this.x * this.x + this.y * this.y + this.z * this.z;
    if (!(squares > NEGLIGIBLE && squares < Infinity)) return false;
    const factor = 1 / Math.sqrt(squares);
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return true;
  }

  /** A `sign` of −1 turns the other way. */
  rotate({ x, y, z, w }: Quat, { x: vx, y: vy, z: vz }: Vec, sign: 1 | -1 = 1): this {
    const tx = 2 * (y * vz - z * vy);
    const ty = 2 * (z * vx - x * vz);
    const tz = 2 * (x * vy - y * vx);
    const along = w * sign;
    this.x = vx + along * tx + y * tz - z * ty;
    this.y = vy + along * ty + z * tx - x * tz;
    this.z = vz + along * tz + x * ty - y * tx;
    return this;
  }

  unrotate(rotation: Quat, v: Vec): this {
    return this.rotate(rotation, v, -1);
  }

  /** For tools: it allocates. */
  toArray(): Vector3 {
    return [this.x, this.y, this.z];
  }

  private cutOff(): void {
    this.x = Math.max(-FARTHEST, Math.min(FARTHEST, this.x)) || 0;
    this.y = Math.max(-FARTHEST, Math.min(FARTHEST, this.y)) || 0;
    this.z = Math.max(-FARTHEST, Math.min(FARTHEST, this.z)) || 0;
  }
}

export class Quat {
  x = 0.5;
  y = 0.5;
  z = 0.5;
  w = 0.5;

  constructor([x = 0, y = 0, z = 0, w = 1]: readonly number[] = []) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
  }

  copy(from: Pick<Quat, "x" | "y" | "z" | "w">): this {
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    this.w = from.w;
    return this;
  }

  load(from: Float64Array, at: number): this {
    this.x = from[at]!;
    this.y = from[at + 1]!;
    this.z = from[at + 2]!;
    this.w = from[at + 3]!;
    return this;
  }

  store(to: Float64Array, at: number): void {
    to[at] = this.x;
    to[at + 1] = this.y;
    to[at + 2] = this.z;
    to[at + 3] = this.w;
  }

  /** One of no length becomes no rotation. */
  normalize(): this {
    const squares = this.x * this.x + this.y * this.y + this.z * this.z + this.w * this.w;
    if (!(squares > NEGLIGIBLE && squares < Infinity)) return this.copy(NO_TURN);
    // Most are off by rounding alone, which one step of Newton's method corrects.
    const factor = Math.abs(squares - 1) < 1e-6 ? 1.5 - squares / 2 : 1 / Math.sqrt(squares);
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    this.w *= factor;
    return this;
  }

  /** It is seldom called, so it stays unoptimised, and would box any float that it touched itself. */
  invert(from: Quat): this {
    return this.relative(from, NO_TURN);
  }

  /** Turns by `b` first, then by `a`. */
  multiply({ x: ax, y: ay, z: az, w: aw }: Quat, { x, y, z, w }: Quat): this {
    this.x = aw * x + ax * w + ay * z - az * y;
    this.y = aw * y + ay * w + az * x - ax * z;
    this.z = aw * z + az * w + ax * y - ay * x;
    this.w = aw * w - ax * x - ay * y - az * z;
    return this;
  }

  /** `a⁻¹·b`: what `b` is in the frame of `a`. */
  relative({ x: ax, y: ay, z: az, w: aw }: Quat, { x, y, z, w }: Quat): this {
    this.x = aw * x - ax * w - ay * z + az * y;
    this.y = aw * y - ay * w - az * x + ax * z;
    this.z = aw * z - az * w - ax * y + ay * x;
    this.w = aw * w + ax * x + ay * y + az * z;
    return this;
  }

  /** About a unit vector. */
  axisAngle(axis: Vec, radians: Real): this {
    const sine = Math.sin(radians.value / 2);
    this.x = axis.x * sine;
    this.y = axis.y * sine;
    this.z = axis.z * sine;
    this.w = Math.cos(radians.value / 2);
    return this;
  }

  /** The shortest turn from one direction to another, of any lengths. None if either has no length. */
  arc(from: Vec, to: Vec): this {
    const lengths = Math.sqrt(
      (from.x * from.x + from.y * from.y + from.z * from.z) * (to.x * to.x + to.y * to.y + to.z * to.z),
    );
    if (!(lengths > NEGLIGIBLE)) return this.copy(NO_TURN);
    const w = lengths + from.x * to.x + from.y * to.y + from.z * to.z;
    if (w < 1e-13 * lengths) return this.halfTurn(from);
    const x = from.y * to.z - from.z * to.y;
    const y = from.z * to.x - from.x * to.z;
    const z = from.x * to.y - from.y * to.x;
    const factor = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    this.x = x * factor;
    this.y = y * factor;
    this.z = z * factor;
    this.w = w * factor;
    return this;
  }

  nlerp(a: Quat, b: Quat, { value }: Real): this {
    const ofB = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -value : value;
    this.x = a.x * (1 - value) + b.x * ofB;
    this.y = a.y * (1 - value) + b.y * ofB;
    this.z = a.z * (1 - value) + b.z * ofB;
    this.w = a.w * (1 - value) + b.w * ofB;
    return this.normalize();
  }

  slerp(a: Quat, b: Quat, share: Real): this {
    const cosine = Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    if (cosine > NEARLY_ALIKE) return this.nlerp(a, b, share);
    const angle = Math.acos(cosine);
    const ofB = Math.sin(share.value * angle);
    evenShare.value = ofB / (ofB + Math.sin((1 - share.value) * angle));
    return this.nlerp(a, b, evenShare);
  }

  private halfTurn(from: Vec): this {
    pivot.copy(from).normalize();
    pivot.across(pivot);
    this.x = pivot.x;
    this.y = pivot.y;
    this.z = pivot.z;
    this.w = 0;
    return this;
  }
}

/** Constants. Never write to them. */
export const ORIGIN = /* @__PURE__ */ new Vec();
export const SIDE = /* @__PURE__ */ new Vec([1, 0, 0]);
export const UP = /* @__PURE__ */ new Vec([0, 1, 0]);
export const FORWARD = /* @__PURE__ */ new Vec([0, 0, 1]);
const NO_TURN = /* @__PURE__ */ new Quat();
export const WHOLE = /* @__PURE__ */ new Real(1);

const pivot = /* @__PURE__ */ new Vec();
const evenShare = /* @__PURE__ */ new Real();

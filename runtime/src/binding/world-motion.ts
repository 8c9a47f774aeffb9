import type { RootMotion } from "../graph/instance/instance.ts";

/** Where the turn's quaternion starts in a transformed step. The translation comes first. */
export const TURN = 3;

const step = /* @__PURE__ */ new Float64Array(7);

/**
 * Takes a step from the character's frame through a column-major matrix, whose translation is ignored.
 * The result is reused by the next call.
 */
export function transformStep({ t, r }: RootMotion, m: ArrayLike<number>): Float64Array {
  let determinant = 0;
  for (let axis = 0; axis < 3; axis++) {
    step[axis] = m[axis]! * t[0] + m[4 + axis]! * t[1] + m[8 + axis]! * t[2];
    const next = (axis + 1) % 3;
    const last = (axis + 2) % 3;
    determinant += m[axis]! * (m[4 + next]! * m[8 + last]! - m[4 + last]! * m[8 + next]!);
  }
  // A mirror, such as the one over a model in a left-handed scene, reverses the turn.
  const height = Math.sqrt(m[4]! * m[4]! + m[5]! * m[5]! + m[6]! * m[6]!);
  const sine = height > 0 ? (determinant < 0 ? -r[1] : r[1]) / height : 0;
  for (let axis = 0; axis < 3; axis++) step[TURN + axis] = m[4 + axis]! * sine;
  step[TURN + 3] = height > 0 ? r[3] : 1;
  return step;
}

/** Makes a quaternion a unit one. The engines' own methods pass a float on, which V8 may box. */
export function normalize(quaternion: number[]): void {
  let squares = 0;
  for (let part = 0; part < 4; part++) squares += quaternion[part]! * quaternion[part]!;
  for (let part = 0; part < 4 && squares > 0; part++) quaternion[part]! /= Math.sqrt(squares);
}

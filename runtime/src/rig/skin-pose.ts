import { decompose } from "./decompose.ts";
import { byAxis, compose, conjugate, cross, dot, minus, multiply, plus, rotate, times, toParent } from "./math.ts";
import { NO_TRANSFORM, relativeTo, restPose, toModelSpace } from "./pose.ts";
import type { Quaternion, Rig, Skin, Transform, Vector3 } from "./rig.ts";

/** By joint, where it was bound, in the space of one skin's mesh. */
type Binding = ReadonlyMap<number, Transform>;

const AXES: readonly Vector3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const DIRECTIONS = AXES.flatMap((axis) => [axis, times(axis, -1)]);
/** The cosine of half of about a degree. */
const SAME_ROTATION = 0.99996;

function unitTransform(columns: readonly Vector3[]): Transform {
  const { t, r, s } = decompose(columns.flatMap((column) => [...column, 0]));
  const length = Math.hypot(...r);
  return { t, r: [r[0] / length, r[1] / length, r[2] / length, r[3] / length], s };
}

/** Undefined for a matrix that tells nothing: the identity stands in for a missing one. Mirrors are as in `rest`. */
function invert(matrix: Float32Array, rest: Transform): Transform | undefined {
  if (matrix.every((value, at) => value === (at % 5 === 0 ? 1 : 0))) return undefined;
  const column = (index: number) => byAxis((axis) => matrix[4 * index + axis]!);
  const determinant = dot(column(0), cross(column(1), column(2)));
  const signs = byAxis((axis) => Math.sign(rest.s[axis]));
  if (!(determinant * signs[0] * signs[1] * signs[2] > 0)) return undefined;
  const row = (index: number) => times(cross(column((index + 1) % 3), column((index + 2) % 3)), 1 / determinant);
  const apply = (vector: Vector3) => byAxis((axis) => dot(row(axis), vector));
  const { t, r, s } = unitTransform([
    ...AXES.map((axis, at) => times(apply(axis), signs[at]!)),
    times(apply(column(3)), -1),
  ]);
  return { t, r, s: byAxis((axis) => s[axis] * signs[axis]) };
}

function bindingOf({ joints, inverseBindMatrices }: Skin, rest: readonly Transform[]): Binding {
  const bound = joints.flatMap((joint, at) => {
    const transform = invert(inverseBindMatrices.subarray(16 * at, 16 * at + 16), rest[joint]!);
    return transform ? [[joint, transform] as const] : [];
  });
  return new Map(bound.sort(([a], [b]) => a - b));
}

/** The turn, even scale and shift that take a joint from one place to another. */
function carrying(from: Transform, to: Transform): Transform {
  const scale = Math.hypot(...to.s) / Math.hypot(...from.s);
  const turn: Transform = { t: [0, 0, 0], r: multiply(to.r, conjugate(from.r)), s: [scale, scale, scale] };
  return { ...turn, t: minus(to.t, toParent(turn, from.t)) };
}

/** The rotation by quarter turns that is nearest to all of these. */
function nearestQuarterTurns(rotations: readonly Quaternion[]): Quaternion {
  const images = AXES.map((axis) => rotations.map((rotation) => rotate(rotation, axis)).reduce(plus));
  const frames = DIRECTIONS.flatMap((x) => DIRECTIONS.filter((y) => dot(x, y) === 0).map((y) => [x, y, cross(x, y)]));
  const agreement = (frame: Vector3[]) => frame.reduce((sum, axis, at) => sum + dot(axis, images[at]!), 0);
  const best = frames.reduce((most, frame) => (agreement(frame) > agreement(most) ? frame : most));
  return unitTransform([...best, [0, 0, 0]]).r;
}

function turnAlike(a: Quaternion, b: Quaternion): boolean {
  return Math.abs(multiply(a, conjugate(b))[3]) > SAME_ROTATION;
}

/**
 * What takes a mesh's space to the scene's. A file does not say, but each joint that rests where it was bound shows
 * it. Where none does, the two differ by their axes and units.
 */
function meshToScene(binding: Binding, rest: readonly Transform[]): Transform {
  const moves = [...binding].map(([joint, bound]) => carrying(bound, rest[joint]!));
  const top = moves[0]!;
  if (moves.every(({ r }) => turnAlike(r, top.r))) return top;
  const upright = nearestQuarterTurns([top.r]);
  if (turnAlike(upright, top.r)) return { ...top, r: upright };
  const { s } = moves.toSorted((a, b) => a.s[0] - b.s[0])[moves.length >> 1]!;
  return { t: [0, 0, 0], r: nearestQuarterTurns(moves.map(({ r }) => r)), s };
}

/**
 * The pose in which a rig's meshes were bound, as local transforms in the axes and units of its scene. A joint with no
 * inverse bind matrix keeps its rest transform. Undefined if no joint has one.
 */
export function skinPose(rig: Rig): Transform[] | undefined {
  const rest = toModelSpace(rig, restPose(rig));
  const bindings = rig.skins.map((skin) => bindingOf(skin, rest)).filter(({ size }) => size > 0);
  if (bindings.length === 0) return undefined;
  const bound = new Map<number, Transform>();
  // Each mesh has a space of its own. A joint that it shares with a larger skin ties the two together.
  for (const binding of bindings.sort((a, b) => b.size - a.size)) {
    const shared = [...binding.keys()].find((joint) => bound.has(joint));
    const toScene =
      shared === undefined ? meshToScene(binding, rest) : carrying(binding.get(shared)!, bound.get(shared)!);
    for (const [joint, place] of binding) if (!bound.has(joint)) bound.set(joint, compose(toScene, place));
  }
  const placed: Transform[] = [];
  return rig.joints.map(({ parent, bind }, joint) => {
    const [above, place] = [placed[parent] ?? NO_TRANSFORM, bound.get(joint)];
    placed.push(place ?? compose(above, bind));
    return place ? relativeTo(above, place) : bind;
  });
}

import { decompose } from "./decompose.ts";
import { compose, conjugate, cross, dot, minus, multiply, plus, rotate, times, toParent } from "./math.ts";
import { swing } from "./swing.ts";
import { NO_TRANSFORM, relativeTo, restPose, toModelSpace, turnsAlike } from "./pose.ts";
import type { Quaternion, Rig, Skin, Transform, Vector3 } from "./rig.ts";

/** By joint, where it was bound, in the space of one skin's mesh. */
type Binding = ReadonlyMap<number, Transform>;

const AXES: readonly Vector3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const DIRECTIONS = AXES.flatMap((axis) => [axis, times(axis, -1)]);
const DEGREE = Math.PI / 180;
/** As a share of the skeleton's size. */
const NEAR_FLOOR = 0.1;

function unitTransform(columns: readonly Vector3[]): Transform {
  const { t, r, s } = decompose(columns.flatMap((column) => [...column, 0]));
  const length = Math.hypot(...r);
  return { t, r: [r[0] / length, r[1] / length, r[2] / length, r[3] / length], s };
}

/** Undefined for a matrix that tells nothing: the identity stands in for a missing one. Mirrors are as in `rest`. */
function invert(matrix: Float32Array, rest: Transform): Transform | undefined {
  if (matrix.every((value, at) => value === (at % 5 === 0 ? 1 : 0))) return undefined;
  const column = (at: number): Vector3 => [matrix[at]!, matrix[at + 1]!, matrix[at + 2]!];
  const [a, b, c, shift] = [column(0), column(4), column(8), column(12)];
  // The inverse's rows, times the determinant.
  const [x, y, z] = [cross(b, c), cross(c, a), cross(a, b)];
  const determinant = dot(a, x);
  const signs = rest.s.map(Math.sign);
  if (!(determinant * signs[0]! * signs[1]! * signs[2]! > 0)) return undefined;
  const axis = (at: number) => times([x[at]!, y[at]!, z[at]!], signs[at]! / determinant);
  const origin = times([dot(x, shift), dot(y, shift), dot(z, shift)], -1 / determinant);
  const { t, r, s } = unitTransform([axis(0), axis(1), axis(2), origin]);
  return { t, r, s: [s[0] * signs[0]!, s[1] * signs[1]!, s[2] * signs[2]!] };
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

/**
 * What takes a mesh's space to the scene's. A file does not say, but each joint that rests where it was bound shows
 * it. Where none does, the two differ by their axes and units.
 */
function meshToScene(rig: Rig, binding: Binding, rest: readonly Transform[]): Transform {
  const moves = [...binding].map(([joint, bound]) => carrying(bound, rest[joint]!));
  const top = moves[0]!;
  const isRigid = moves.every(({ r }) => turnsAlike(r, top.r, DEGREE));
  const isSquare = isRigid || turnsAlike(nearestQuarterTurns([top.r]), top.r, DEGREE);
  const r = isRigid ? top.r : nearestQuarterTurns(isSquare ? [top.r] : moves.map((move) => move.r));
  const { s } = moves.toSorted((a, b) => a.s[0] - b.s[0])[moves.length >> 1]!;
  const [atOrigin, atTop]: [Transform, Transform] = [
    { t: [0, 0, 0], r, s },
    { ...top, r },
  ];
  const size = Math.max(...rest.map(({ t }) => Math.hypot(...t)));
  const sharesOrigin = moves.some((move) => turnsAlike(move.r, r, DEGREE) && Math.hypot(...move.t) < 1e-3 * size);
  if (!isSquare || (sharesOrigin && !isRigid)) return atOrigin;

  // A top joint that is only lifted, as in a jump, looks like a mesh with another origin. The floor tells them apart.
  const floor = rest[rig.joints[Math.min(...binding.keys())]!.parent]?.t[1] ?? 0;
  const heightBy = (move: Transform) => Math.min(...[...binding.values()].map(({ t }) => toParent(move, t)[1])) - floor;
  return heightBy(atTop) > NEAR_FLOOR * size && Math.abs(heightBy(atOrigin)) < NEAR_FLOOR * size ? atOrigin : atTop;
}

/**
 * A joint that moves no vertex, as hips may not, often has no matrix. Children that are fixed to it show where it was:
 * one that rests in the same place, or two that are as far apart in both poses.
 */
function placeByChildren(
  own: Transform,
  children: readonly (readonly [rest: Vector3, bound: Vector3])[],
): Transform | undefined {
  const twin = children.find(([rest]) => Math.hypot(...minus(rest, own.t)) < 1e-4 * Math.hypot(...own.t));
  if (twin && children.length > 1) return { ...own, t: twin[1] };
  const [a, b] = children;
  if (!a || !b) return undefined;
  const [from, to] = [minus(b[0], a[0]), minus(b[1], a[1])];
  if (!(Math.abs(Math.hypot(...to) / Math.hypot(...from) - 1) < 0.01)) return undefined;
  const turn = swing(from, to);
  return { ...own, t: plus(a[1], rotate(turn, minus(own.t, a[0]))), r: multiply(turn, own.r) };
}

/**
 * The pose in which a rig's meshes were bound, as local transforms in the axes and units of its scene. A joint with no
 * inverse bind matrix keeps its rest transform, unless its children show a better one. Undefined if no joint has one.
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
      shared === undefined ? meshToScene(rig, binding, rest) : carrying(binding.get(shared)!, bound.get(shared)!);
    for (const [joint, place] of binding) if (!bound.has(joint)) bound.set(joint, compose(toScene, place));
  }
  const children = rig.joints.map((): [Vector3, Vector3][] => []);
  for (const [joint, { t }] of bound) children[rig.joints[joint]!.parent]?.push([rest[joint]!.t, t]);
  for (const joint of new Set(rig.skins.flatMap(({ joints }) => joints))) {
    // The identity is a true matrix for a root at the origin.
    const isUnknown = !bound.has(joint) && Math.hypot(...rest[joint]!.t) > 0;
    const place = isUnknown && placeByChildren(rest[joint]!, children[joint]!);
    if (place) bound.set(joint, place);
  }
  const placed: Transform[] = [];
  return rig.joints.map(({ parent, bind }, joint) => {
    const [above, place] = [placed[parent] ?? NO_TRANSFORM, bound.get(joint)];
    placed.push(place ?? compose(above, bind));
    return place ? relativeTo(above, place) : bind;
  });
}

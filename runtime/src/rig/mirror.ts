import { jointStart, LANES } from "../pose/layout.ts";
import { bindChain } from "./bind-chain.ts";
import type { Correction } from "./correction.ts";
import { byAxis, compose, conjugate, fromParent, multiply, NO_ROTATION, rotate, toParent } from "./math.ts";
import { lineage } from "./model-space.ts";
import type { Quaternion, Rig, Transform, Vector3 } from "./rig.ts";

/** Per joint: its partner's place, two rotations, a 3×3 matrix, an offset and a scale ratio. */
export const ROW_VECTORS = 1 + 4 + 4 + 9 + 3 + 3;

/** How a rig's joints swap. */
export interface Symmetry {
  readonly rig: Rig;
  readonly correction: Correction;
  /** Per joint, its partner or itself. */
  readonly partners: readonly number[];
  /** From `mirrorBases`. */
  readonly bases: readonly number[];
}

/** For each of a joint's axes, the partner's axis that it takes its scale from. */
type AxisOrder = readonly [number, number, number];

const SAME_AXES: AxisOrder = [0, 1, 2];
/** These undo themselves, as they must for a joint with no partner. */
const SWAPS: readonly AxisOrder[] = [SAME_AXES, [1, 0, 2], [2, 1, 0], [0, 2, 1]];
const AXIS_ORDERS: readonly AxisOrder[] = [...SWAPS, [1, 2, 0], [2, 0, 1]];
const paddingRow = [...NO_ROTATION, ...NO_ROTATION, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 1];

function reflect([x, y, z, w]: Quaternion): Quaternion {
  return [x, -y, -z, w];
}

/** The half turn that does to a child's rotation what the negative parts of a scale do. */
function turnOfSigns([x, y, z]: Vector3): Quaternion {
  const [xy, xz] = [x * y < 0, x * z < 0];
  return xy && xz ? [1, 0, 0, 0] : xy ? [0, 1, 0, 0] : xz ? [0, 0, 1, 0] : NO_ROTATION;
}

function spaceRotation(chain: readonly Transform[]): Quaternion {
  return chain.reduce((rotation, { r, s }) => multiply(multiply(r, turnOfSigns(s)), rotation), NO_ROTATION);
}

/** Takes a direction from one base's space, across the plane X = 0, into another's. */
function carryAcross(direction: Vector3, from: readonly Transform[], to: readonly Transform[]): Vector3 {
  const unmoved = (transform: Transform): Transform => ({ ...transform, t: [0, 0, 0] });
  const [x, y, z] = from.map(unmoved).reduce((point, parent) => toParent(parent, point), direction);
  return to.map(unmoved).reduceRight<Vector3>((point, parent) => fromParent(parent, point), [-x, y, z]);
}

/** A joint at rest, seen from its base. */
interface Side {
  readonly joint: number;
  /** From the base's child down to the joint. */
  readonly path: readonly number[];
  readonly rest: Transform;
  /** From the base up to model space. */
  readonly base: readonly Transform[];
  /** In model space. */
  readonly rotation: Quaternion;
}

function sideOf({ rig, correction, bases }: Symmetry, joint: number): Side {
  const base = bindChain(rig, bases[joint]!, correction);
  const path = lineage(rig, joint)
    .filter((each) => each > bases[joint]!)
    .reverse();
  const rest = path
    .map((each) => rig.joints[each]!.bind)
    .reduce((parent, child) => {
      const signs = turnOfSigns(parent.s);
      return compose(parent, { ...child, r: multiply(multiply(signs, child.r), conjugate(signs)) });
    });
  return { joint, path, rest, base, rotation: multiply(spaceRotation(base), rest.r) };
}

/** From a joint's axes to the mirror image of its partner's. */
function axesAcross(own: Side, other: Side): Quaternion {
  return multiply(conjugate(reflect(other.rotation)), own.rotation);
}

function nearestAxes(own: Side, other: Side): AxisOrder {
  if (other.joint < own.joint) {
    const theirs = nearestAxes(other, own);
    return byAxis((axis) => theirs.indexOf(axis));
  }
  const across = axesAcross(own, other);
  const axes = [rotate(across, [1, 0, 0]), rotate(across, [0, 1, 0]), rotate(across, [0, 0, 1])];
  const fit = (order: AxisOrder) => order.reduce((sum, theirs, axis) => sum + axes[axis]![theirs]! ** 2, 0);
  return (own.joint === other.joint ? SWAPS : AXIS_ORDERS).reduce((best, order) =>
    fit(order) > fit(best) ? order : best,
  );
}

function jointRow(own: Side, other: Side, order: AxisOrder, additive: boolean): number[] {
  const across = (direction: Vector3) => carryAcross(direction, other.base, own.base);
  const columns = [across([1, 0, 0]), across([0, 1, 0]), across([0, 0, 1])];
  const matrix = [0, 1, 2].flatMap((row) => columns.map((column) => column[row]!));
  const right = axesAcross(own, other);
  if (additive) return [...conjugate(right), ...right, ...matrix, 0, 0, 0, 1, 1, 1];

  const left = multiply(conjugate(spaceRotation(own.base)), reflect(spaceRotation(other.base)));
  const carried = across(other.rest.t);
  const offset = byAxis((axis) => own.rest.t[axis] - carried[axis]);
  const ratio = byAxis((axis) => {
    const theirs = other.rest.s[order[axis]]!;
    return Math.abs(theirs) < 1e-6 ? 1 : own.rest.s[axis] / theirs;
  });
  return [...left, ...right, ...matrix, ...offset, ...ratio];
}

/**
 * The table for the mirror kernel. Each joint takes its partner's offset from the bind pose, reflected in model space,
 * so the two sides may have any joint axes. In its base's space that is a fixed rotation on each side of the partner's,
 * and a fixed matrix on its translation. An additive pose is an offset already, and needs a table of its own, which
 * holds only if every base is a parent.
 *
 * After the rows come two counts, and two lists of joints to redo singly: those whose scale changes axes, and those
 * whose pair is not mirrored about its parents. An entry has the joint's row, place and order of axes. In the second
 * list, the paths to its partner and to its parent follow.
 */
export function mirrorTable(symmetry: Symmetry, additive: boolean): Int32Array {
  const { rig, partners } = symmetry;
  const sides = rig.joints.map((_, joint) => sideOf(symmetry, joint));
  const words = new Int32Array(Math.ceil(rig.joints.length / LANES) * ROW_VECTORS * LANES);
  const floats = new Float32Array(words.buffer);
  const placeOf = (joint: number) => jointStart(joint) * 4;
  const counted = (path: readonly number[]) => [path.length, ...path.map(placeOf)];
  const reordered: number[][] = [];
  const rebased: number[][] = [];
  for (let joint = 0; joint < words.length / ROW_VECTORS; joint++) {
    const start = (joint >> 2) * ROW_VECTORS * LANES + (joint & 3);
    const partner = partners[joint] ?? joint;
    const [own, other] = [sides[joint], sides[partner]];
    let row = paddingRow;
    if (own && other) {
      const order = nearestAxes(own, other);
      row = jointRow(own, other, order, additive);
      const entry = [start * 4, placeOf(joint), ...order];
      if (own.path.length + other.path.length > 2)
        rebased.push([...entry, ...counted(other.path), ...counted(own.path.slice(0, -1))]);
      else if (order.some((theirs, axis) => theirs !== axis)) reordered.push(entry);
    }
    words[start] = placeOf(partner);
    for (const [index, value] of row.entries()) floats[start + (index + 1) * LANES] = value;
  }
  return Int32Array.from([...words, reordered.length, rebased.length, ...reordered.flat(), ...rebased.flat()]);
}

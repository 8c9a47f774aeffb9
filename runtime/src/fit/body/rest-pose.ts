import type { GraphDocument, Rig } from "@animgraph/runtime";
import { compileTolerant, FORMAT_VERSION } from "@animgraph/runtime/authoring";

export type Vector = readonly [x: number, y: number, z: number];

const ORIGIN: Vector = [0, 0, 0];

export function minus(a: Vector, b: Vector): Vector {
  return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
}

export function sum(vectors: readonly Vector[]): Vector {
  return vectors.reduce((a, b) => [a[0] + b[0], a[1] + b[1], a[2] + b[2]], ORIGIN);
}

export function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function cross(a: Vector, b: Vector): Vector {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

const BIND_POSE: GraphDocument = {
  format: "animgraph",
  version: FORMAT_VERSION,
  root: { type: "blend-tree", nodes: { output: { type: "final-output" } } },
};

const known = new WeakMap<Rig, Float32Array>();

function restMatrices(rig: Rig): Float32Array {
  const cached = known.get(rig);
  if (cached) return cached;
  const instance = compileTolerant(BIND_POSE, rig).graph.createInstance();
  instance.update(0);
  const matrices = instance.modelMatrices().slice();
  instance.dispose();
  known.set(rig, matrices);
  return matrices;
}

function column(rig: Rig, joint: number, index: number): Vector {
  const at = 16 * joint + 4 * index;
  const [x = 0, y = 0, z = 0] = restMatrices(rig).subarray(at, at + 3);
  return [x, y, z];
}

/** Where a joint rests, in the axes and units of its file. */
export function restPosition(rig: Rig, joint: number): Vector {
  return column(rig, joint, 3);
}

/** From one resting joint to another. Zero if either is missing. */
export function restOffset(rig: Rig, from: number | undefined, to: number | undefined): Vector {
  return from === undefined || to === undefined ? ORIGIN : minus(restPosition(rig, to), restPosition(rig, from));
}

/** A change of a joint's translation, in the axes and units of its file. */
export function inModelSpace(rig: Rig, joint: number, step: Vector): Vector {
  const parent = rig.joints[joint]?.parent ?? -1;
  if (parent < 0) return step;
  const [x, y, z] = [column(rig, parent, 0), column(rig, parent, 1), column(rig, parent, 2)];
  const along = (axis: 0 | 1 | 2) => dot([x[axis], y[axis], z[axis]], step);
  return [along(0), along(1), along(2)];
}

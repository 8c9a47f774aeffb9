import type { Graph, Instance } from "../../graph/instance/instance.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import type { Rig } from "../../rig/rig.ts";
import { limitsOf, reachOf } from "../reach.ts";
import type { Anchor } from "./pose-sheet.ts";

/** A mesh's vertices, with four joints and weights to each if it is skinned. */
export interface Shape {
  readonly anchor: Anchor;
  readonly positions: ArrayLike<number>;
  readonly joints: ArrayLike<number> | undefined;
  readonly weights: ArrayLike<number> | undefined;
}

/** A pose that outgrows the radius is likely to go on, so the radius grows by this much more. */
const HEADROOM = 1.25;

const lengthAt = (values: ArrayLike<number>, at: number) =>
  Math.sqrt(values[at]! ** 2 + values[at + 1]! ** 2 + values[at + 2]! ** 2);

function distanceAfter(matrices: Float32Array, at: number, points: ArrayLike<number>, point: number): number {
  let squares = 0;
  for (let row = 0; row < 3; row++) {
    let sum = matrices[at + 12 + row]!;
    for (let axis = 0; axis < 3; axis++) sum += matrices[at + 4 * axis + row]! * points[point + axis]!;
    squares += sum * sum;
  }
  return Math.sqrt(squares);
}

/**
 * How far from its position any vertex of a member of scale 1 may be. A member that is culled has no pose to measure,
 * so this is the length of the longest chain of joints laid straight, which no turn of a joint can exceed.
 */
export class Reach {
  radius: number;
  private readonly isFixed: boolean;
  /** How far a joint's vertices are from it, in its own space, by its node's index in the file. -1 is the character. */
  private readonly girths = new Map<number, number>();
  /** For each graph that members have played, those girths in the order of its joints. */
  private readonly graphs = new WeakMap<Graph, Float64Array>();

  /** @param radius Replaces the measure. */
  constructor({ joints, skins }: Rig, shapes: readonly Shape[], radius: number | undefined) {
    this.radius = radius ?? 0;
    this.isFixed = radius !== undefined;
    const widen = (node: number, girth: number) => {
      if (girth > (this.girths.get(node) ?? -1)) this.girths.set(node, girth);
    };
    for (const { anchor, positions, joints: indices, weights } of shapes) {
      for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
        if (typeof anchor !== "number") {
          widen(anchor.node, distanceAfter(anchor.matrix, 0, positions, 3 * vertex));
          continue;
        }
        const { joints: skinJoints, inverseBindMatrices } = skins[anchor]!;
        for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
          const joint = weights?.[at] ? joints[skinJoints[indices![at]!]!] : undefined;
          if (!joint) continue;
          widen(joint.node, distanceAfter(inverseBindMatrices, indices![at]! * MATRIX_FLOATS, positions, 3 * vertex));
        }
      }
    }
  }

  /** Grows to hold the clips that a graph plays. */
  include(graph: Graph): void {
    if (this.isFixed || this.graphs.has(graph)) return;
    const { rig, program } = graph;
    const girths = Float64Array.from(rig.joints, ({ node }) => this.girths.get(node) ?? NaN);
    const radii = new Map([...girths.entries()].filter(([, girth]) => !Number.isNaN(girth)));
    const parents = rig.joints.map(({ parent }) => parent);
    const reach = Math.max(this.girths.get(-1) ?? 0, reachOf(limitsOf(program), parents, radii));
    this.radius = Math.max(this.radius, reach * lengthAt(program.placement, 0));
    this.graphs.set(graph, girths);
  }

  /** Grows to hold a pose. Controllers may carry joints farther than any clip does. */
  observe(instance: Instance): void {
    const girths = this.graphs.get(instance.graph);
    if (!girths) return;
    const { model } = instance.posedMatrices();
    for (let joint = 0; joint < girths.length; joint++) {
      const at = joint * MATRIX_FLOATS;
      let stretch = 0;
      let distance = 0;
      for (let axis = 0; axis < 3; axis++) {
        const from = at + 4 * axis;
        stretch = Math.max(stretch, model[from]! ** 2 + model[from + 1]! ** 2 + model[from + 2]! ** 2);
        distance += model[at + 12 + axis]! ** 2;
      }
      const farthest = Math.sqrt(distance) + Math.sqrt(stretch) * girths[joint]!;
      // Rounding alone must not count.
      if (farthest > 1.001 * this.radius) this.radius = HEADROOM * farthest;
    }
  }
}

import type { Graph } from "../../graph/instance/instance.ts";
import type { Address } from "../../pose/heap.ts";
import { MATRIX_FLOATS } from "../../rig/matrices.ts";
import { distance, longestSide } from "../../rig/measures.ts";
import { LOCAL_POSE_STRIDE } from "../../rig/pose-space.ts";

export type Point = readonly [x: number, y: number, z: number];

/** What a check has noticed. `amount` is in degrees or in the model's metres. */
export interface Fault {
  readonly frame: number;
  readonly joint: number;
  readonly amount: number;
  readonly unit: "degrees" | "metres";
}

export function positionIn(matrices: Float32Array, joint: number): Point {
  const at = joint * MATRIX_FLOATS + 12;
  return [matrices[at]!, matrices[at + 1]!, matrices[at + 2]!];
}

/** A graph's character in its bind pose, against which the checks judge what is far. */
export class Build {
  /** The skeleton's largest extent. */
  readonly size: number;
  readonly positions: readonly Point[];
  /** By joint, how far away the furthest joint is that it swings. For one with none, the length of its own bone. */
  readonly reaches: readonly number[];
  /** By joint, the metres that one unit of its local translation covers. */
  private readonly units: readonly number[];
  private readonly program: Graph["program"];
  private spare: Address | undefined = undefined;

  constructor({ rig, program }: Graph) {
    const { space, placement } = (this.program = program);
    space.heldMatrices = -1;
    space.matrices.compute(space.bind, placement);
    const { model } = space.matrices;
    this.positions = rig.joints.map((_, joint) => positionIn(model, joint));
    this.units = rig.joints.map(({ parent }) =>
      Math.hypot(...(parent < 0 ? placement : model.subarray(parent * MATRIX_FLOATS)).subarray(0, 3)),
    );
    const apart = (a: number, b: number) => distance(this.positions[a]!, this.positions[b]!);
    const reaches = rig.joints.map(() => 0);
    for (const [joint, { parent }] of rig.joints.entries())
      for (let above = parent; above >= 0; above = rig.joints[above]!.parent)
        reaches[above] = Math.max(reaches[above]!, apart(above, joint));
    this.reaches = rig.joints.map(
      ({ parent }, joint) => reaches[joint] || (parent < 0 ? Infinity : apart(parent, joint)),
    );
    this.size = longestSide(this.positions) || 1;
  }

  /** A buffer to sample a clip into. A mirrored clip uses the graph's working buffers, so it is none of those. */
  sparePose(): Address {
    return (this.spare ??= this.program.space.newPose("bind", this.program.allocations));
  }

  /** How far a joint has turned or moved, within its parent, from one local pose to another. */
  change(unit: Fault["unit"], joint: number, from: Float32Array, to: Float32Array): number {
    const at = joint * LOCAL_POSE_STRIDE;
    let [apart, opposed] = [0, 0];
    for (let part = unit === "metres" ? 0 : 3; part < (unit === "metres" ? 3 : 7); part++) {
      apart += (to[at + part]! - from[at + part]!) ** 2;
      opposed += (to[at + part]! + from[at + part]!) ** 2;
    }
    if (unit === "metres") return Math.sqrt(apart) * this.units[joint]!;
    return (720 / Math.PI) * Math.asin(Math.sqrt(Math.min(apart, opposed)) / 2);
  }
}

export const UNITS = ["degrees", "metres"] as const;

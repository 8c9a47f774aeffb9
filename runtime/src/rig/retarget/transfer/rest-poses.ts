import { compose, minus } from "../../math.ts";
import { lineage } from "../../model-space.ts";
import type { Quaternion, Rig, Transform, Vector3 } from "../../rig.ts";

/** How high the feet are: as the source has them, touching the floor at their lowest, or one on it at all times. */
export type Grounding = "as-source" | "lowest" | "always";

/** What retargeting is told of two skeletons. Joints are the character's. */
export interface Retargeting {
  /** -1 when it is not known. */
  readonly hips: number;
  /** The upper arms and thighs. */
  readonly limbs: readonly number[];
  readonly feet: readonly number[];
  readonly grounding: Grounding;
  readonly sameAxes: boolean;
  /** The turns that stand each skeleton up, facing +Z. */
  readonly upright: Quaternion;
  readonly sourceUpright: Quaternion;
}

/** A skeleton at rest, standing up in its own units. */
export class RestPose {
  readonly rig: Rig;
  readonly stand: Transform;
  readonly joints: readonly Transform[];

  /** `joints` replaces the rig's own rest pose, in model space. */
  constructor(rig: Rig, upright: Quaternion, joints?: readonly Transform[]) {
    this.rig = rig;
    this.stand = { t: [0, 0, 0], r: upright, s: [1, 1, 1] };
    this.joints = joints ?? this.inModelSpace((joint) => rig.joints[joint]!.bind);
  }

  /** `local` is given its joint's parent in model space. */
  inModelSpace(local: (joint: number, parent: Transform) => Transform): Transform[] {
    const placed: Transform[] = [];
    for (const [joint, { parent }] of this.rig.joints.entries()) {
      const above = placed[parent] ?? this.stand;
      placed.push(compose(above, local(joint, above)));
    }
    return placed;
  }

  /** Per joint, whether it is one of these or hangs from one. */
  under(tops: readonly number[]): boolean[] {
    const flags: boolean[] = [];
    for (const [joint, { parent }] of this.rig.joints.entries())
      flags.push(tops.includes(joint) || flags[parent] === true);
    return flags;
  }

  /** The joints above this one, nearest first. */
  ancestors(joint: number): number[] {
    return lineage(this.rig, joint).slice(1);
  }

  childrenOf(joint: number): number[] {
    return [...this.rig.joints.keys()].filter((child) => this.rig.joints[child]!.parent === joint);
  }

  between(from: number, to: number): Vector3 {
    return minus(this.joints[to]!.t, this.joints[from]!.t);
  }
}

import { sortedEntries } from "../../format/checked.ts";
import type { DocumentPath } from "../../format/diagnostics.ts";
import type { Settings } from "../../format/fields/document-fields.ts";
import type { MaskData } from "../../format/fields/fields.ts";
import type { Report } from "../../format/report.ts";
import type { Block } from "../../pose/heap.ts";
import type { Holdings } from "../../pose/holdings.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";

export interface Mask {
  /** One weight per joint of the rig. */
  readonly weights: Float32Array;
  readonly block: Block;
  /** The joints that it names, even at weight 0. */
  readonly listed: ReadonlySet<number>;
}

/** Resolves the joints and masks that a document names. */
export class JointNames {
  private readonly space: PoseSpace;
  private readonly holdings: Holdings;
  private readonly report: Report;
  private readonly joints: ReadonlyMap<string, number>;
  private readonly masks: ReadonlyMap<string, Mask | undefined>;

  constructor(space: PoseSpace, holdings: Holdings, masks: Settings["masks"], report: Report) {
    this.space = space;
    this.holdings = holdings;
    this.report = report;
    this.joints = new Map(space.rig.joints.map(({ name }, index) => [name, index]));
    this.masks = new Map(sortedEntries(masks).map(([name, data]) => [name, this.mask(data, ["masks", name])]));
  }

  get maskNames(): string[] {
    return [...this.masks.keys()];
  }

  joint(name: string, path: DocumentPath): number | undefined {
    const joint = this.joints.get(name);
    if (joint === undefined) {
      this.report.unknown("unknown-joint", path, "The character has no joint", name, this.joints.keys());
    }
    return joint;
  }

  /** No mask, or an empty one, gives undefined: every joint takes part. */
  mask(data: MaskData | string | undefined, path: DocumentPath): Mask | undefined {
    if (typeof data === "string") {
      if (!this.masks.has(data))
        this.report.unknown("unknown-mask", path, "The graph has no mask", data, this.masks.keys());
      return this.masks.get(data);
    }
    const entries = sortedEntries(data ?? {});
    if (entries.length === 0) return undefined;
    const listed = new Set<number>();
    const weights = new Float32Array(this.joints.size);
    for (const [name, weight] of entries) {
      const joint = this.joint(name, [...path, name]);
      if (joint === undefined) continue;
      weights[joint] = weight;
      listed.add(joint);
    }
    return { weights, listed, block: this.space.table(weights.join(), this.holdings, () => weights) };
  }
}

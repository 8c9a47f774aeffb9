import { sortedEntries } from "../../format/checked.ts";
import type { DocumentPath } from "../../format/diagnostics.ts";
import type { Settings } from "../../format/document-fields.ts";
import type { MaskData } from "../../format/fields/fields.ts";
import type { Report } from "../../format/report.ts";
import type { Block } from "../../pose/heap.ts";
import type { Allocations } from "../../pose/allocations.ts";
import { groupBy } from "../../rig/group-by.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import type { Rig } from "../../rig/rig.ts";
import { maskTable } from "./mask-table.ts";

/** The key of a mask that gives its weight to every morph that has no key of its own. */
export const OTHER_MORPHS = "*morphs";

/** The keys of a mask that stand for morphs on a character. A name that a joint has too is the joint's. */
export function morphKeys(rig: Rig | undefined): Set<string> {
  const keys = new Set(rig?.morphs.map(({ name }) => name)).add(OTHER_MORPHS);
  for (const { name } of rig?.joints ?? []) keys.delete(name);
  return keys;
}

export interface Mask {
  /** One weight per joint of the rig. */
  readonly weights: Float32Array;
  readonly block: Block;
  /** The joints that it names, even at weight 0. */
  readonly listed: ReadonlySet<number>;
  /** The weights of the morphs that it names, by their index in the rig. */
  readonly morphs: ReadonlyMap<number, number>;
  /** How much of a layer shows through it: the greatest weight of a joint, or 1 if only morphs show. */
  readonly strongest: number;
}

/** Resolves the joints and masks that a document names. */
export class JointNames {
  private readonly space: PoseSpace;
  private readonly allocations: Allocations;
  private readonly report: Report;
  private readonly joints: ReadonlyMap<string, number>;
  private readonly morphs: ReadonlyMap<string, number[]>;
  private readonly masks: ReadonlyMap<string, Mask | undefined>;

  constructor(space: PoseSpace, allocations: Allocations, masks: Settings["masks"], report: Report) {
    this.space = space;
    this.allocations = allocations;
    this.report = report;
    this.joints = new Map(space.rig.joints.map(({ name }, index) => [name, index]));
    this.morphs = groupBy(space.rig.morphs.keys(), (morph) => space.rig.morphs[morph]!.name);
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

  /** No mask, or an empty one, gives undefined: every joint takes part. A name that a joint and a morph share is the joint's. */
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
    const { rig } = this.space;
    const others = data?.[OTHER_MORPHS];
    const morphs = new Map(others === undefined ? [] : rig.morphs.map((_, morph) => [morph, others]));
    for (const [name, weight] of entries) {
      const joint = this.joints.get(name);
      if (joint !== undefined) {
        weights[joint] = weight;
        listed.add(joint);
      } else if (name !== OTHER_MORPHS) {
        for (const morph of this.morphsNamed(name, [...path, name])) morphs.set(morph, weight);
      }
    }
    const playsMorphs = rig.morphs.some((_, morph) => morphs.get(morph) !== 0);
    const strongest = weights.reduce((most, weight) => Math.max(most, weight), 0) || Number(playsMorphs);
    const key = `${weights.join()} ${[...morphs].join(" ")}`;
    const block = this.space.table(key, this.allocations, () => maskTable(rig, weights, morphs));
    return { weights, listed, morphs, strongest, block };
  }

  /** For a key of a mask that names no joint. */
  private morphsNamed(name: string, path: DocumentPath): readonly number[] {
    const found = this.morphs.get(name);
    if (found) return found;
    const message = `The character has no joint${this.morphs.size > 0 ? " or morph target" : ""}`;
    this.report.unknown("unknown-joint", path, message, name, [...this.joints.keys(), ...this.morphs.keys()]);
    return [];
  }
}

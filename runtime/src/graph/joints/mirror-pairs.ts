import { sortedEntries } from "../../format/checked.ts";
import { quote } from "../../format/diagnostics.ts";
import type { Settings } from "../../format/fields/document-fields.ts";
import type { Report } from "../../format/report.ts";
import type { Address, Block } from "../../pose/heap.ts";
import type { Holdings } from "../../pose/holdings.ts";
import type { Correction } from "../../rig/correction.ts";
import { mirrorTable } from "../../rig/mirror.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import type { JointNames } from "./joint-names.ts";

/** Writes a pose's mirror image to another buffer. */
export type Reflection = (out: Address, pose: Address) => void;

/** Each name's partner, both ways round. A name in two different pairs is reported, and keeps its first. */
function readPairs(pairs: Readonly<Record<string, string>>, section: string, report: Report): Map<string, string> {
  const partners = new Map<string, string>();
  for (const [one, other] of sortedEntries(pairs)) {
    const taken = [one, other].find((name) => partners.has(name));
    if (taken === undefined) partners.set(one, other).set(other, one);
    else if (partners.get(one) !== other) {
      const message = `${quote(taken)} is already paired with ${quote(partners.get(taken))}. Remove one of the pairs.`;
      report.error("invalid-value", ["mirror", section, one], message);
    }
  }
  return partners;
}

/** The document's left and right pairs. */
export class MirrorPairs {
  readonly isEmpty: boolean;
  private readonly space: PoseSpace;
  private readonly holdings: Holdings;
  private readonly correction: Correction;
  private readonly partners: number[];
  private readonly names: ReadonlyMap<string, string>;

  constructor(
    pairs: Settings["mirror"],
    space: PoseSpace,
    holdings: Holdings,
    joints: JointNames,
    correction: Correction,
    report: Report,
  ) {
    this.space = space;
    this.holdings = holdings;
    this.correction = correction;
    this.names = readPairs(pairs.events, "events", report);
    this.partners = [...space.rig.joints.keys()];
    const accepted = readPairs(pairs.joints, "joints", report);
    this.isEmpty = accepted.size === 0;
    for (const [one, other] of sortedEntries(pairs.joints)) {
      const [a, b] = [one, other].map((name) => joints.joint(name, ["mirror", "joints", one]));
      if (a === undefined || b === undefined || accepted.get(one) !== other) continue;
      this.partners[a] = b;
      this.partners[b] = a;
    }
  }

  /** What an event or a marker is called in a mirrored clip. */
  nameOf(name: string): string {
    return this.names.get(name) ?? name;
  }

  /** Undefined when there are no pairs, and so nothing to mirror by. */
  reflection(additive: boolean): Reflection | undefined {
    if (this.isEmpty) return undefined;
    const { space, partners, correction } = this;
    const table: Block = space.table(JSON.stringify([partners, correction, additive]), this.holdings, () =>
      mirrorTable(space.rig, partners, correction, additive),
    );
    const { kernels } = space.heap;
    return (out, pose) => kernels.mirror(out, pose, table.address);
  }
}

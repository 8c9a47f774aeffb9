import { sortedEntries } from "../../format/checked.ts";
import { quote } from "../../format/diagnostics.ts";
import type { Settings } from "../../format/document-fields.ts";
import type { Report } from "../../format/report.ts";
import type { Address } from "../../pose/heap.ts";
import type { Allocations } from "../../pose/allocations.ts";
import { SCALAR_INDEX } from "../../pose/layout.ts";
import type { Correction } from "../../rig/correction.ts";
import { mirrorBases } from "../../rig/mirror-bases.ts";
import { mirrorTable } from "../../rig/mirror.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import type { JointNames } from "./joint-names.ts";

/** Writes a pose's mirror image to another buffer. */
export interface Reflection {
  /** `reference` is the unmirrored pose that an additive one is a difference from, by default the bind pose. */
  (out: Address, pose: Address, reference?: Address): void;
  /** Set if the result depends on the reference, as it does for a pair that is not mirrored in its parents' space. */
  readonly needsReference?: true;
}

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

/** The side in the name of an event that steers Footplant IK. Those are pairs without being listed. */
const FOOT_EVENT = /^(?:left|right)(?=Foot(?:Ik|Free|Lock)$)/;

/** The document's left and right pairs. */
export class MirrorPairs {
  readonly isEmpty: boolean;
  /** The partners of event and marker names. */
  readonly names: ReadonlyMap<string, string>;
  private readonly space: PoseSpace;
  private readonly allocations: Allocations;
  private readonly correction: Correction;
  private readonly partners: number[];
  private bases: readonly number[] | undefined;
  private reflectionOverReference: Reflection | undefined;

  constructor(
    pairs: Settings["mirror"],
    space: PoseSpace,
    allocations: Allocations,
    joints: JointNames,
    correction: Correction,
    report: Report,
  ) {
    this.space = space;
    this.allocations = allocations;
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
    return this.names.get(name) ?? name.replace(FOOT_EVENT, (side) => (side === "left" ? "right" : "left"));
  }

  /** Undefined when there are no pairs, and so nothing to mirror by. */
  reflection(additive: boolean): Reflection | undefined {
    if (this.isEmpty) return undefined;
    const { rig } = this.space;
    const bases = (this.bases ??= mirrorBases(rig, this.partners, this.correction));
    if (!additive || rig.joints.every(({ parent }, joint) => bases[joint] === parent))
      return this.byTable(bases, additive);
    return (this.reflectionOverReference ??= this.overReference(this.byTable(bases, false)));
  }

  private byTable(bases: readonly number[], additive: boolean): Reflection {
    const { space, partners, correction } = this;
    const table = space.table(JSON.stringify([partners, correction, additive]), this.allocations, () =>
      mirrorTable({ rig: space.rig, correction, partners, bases }, additive),
    );
    const { kernels } = space.heap;
    return (out, pose) => kernels.mirror(out, pose, table.address);
  }

  /** Mirrors a delta as the difference between two mirrored full poses. */
  private overReference(reflect: Reflection): Reflection {
    const { space, allocations } = this;
    const { heap } = space;
    const [full, image] = [space.newPose("bind", allocations), space.newPose("bind", allocations)];
    const reflectDelta = (out: Address, delta: Address, reference = space.bind) => {
      heap.f64[SCALAR_INDEX] = heap.f64[SCALAR_INDEX + 1] = 1;
      heap.kernels.add(full, reference, delta, 0);
      reflect(image, full);
      reflect(full, reference);
      heap.kernels.subtract(out, image, full);
    };
    return Object.assign(reflectDelta, { needsReference: true } as const);
  }
}

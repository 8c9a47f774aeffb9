import { sortedEntries } from "../../format/checked.ts";
import { quote } from "../../format/diagnostics.ts";
import type { Settings } from "../../format/document-fields.ts";
import type { Report } from "../../format/report.ts";
import type { Allocations } from "../../pose/allocations.ts";
import type { Correction } from "../../rig/correction.ts";
import type { PoseSpace } from "../../rig/pose-space.ts";
import type { JointNames } from "./joint-names.ts";
import type { Reflection, Reflector } from "./reflector.ts";

interface MirrorSources {
  readonly allocations: Allocations;
  readonly rareFeatures: { readonly Reflector: typeof Reflector } | undefined;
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
  private readonly createReflector: () => Reflector;
  private reflector: Reflector | undefined;

  constructor(
    pairs: Settings["mirror"],
    space: PoseSpace,
    { allocations, rareFeatures }: MirrorSources,
    joints: JointNames,
    correction: Correction,
    report: Report,
  ) {
    this.names = readPairs(pairs.events, "events", report);
    const partners = [...space.rig.joints.keys()];
    this.createReflector = () => new rareFeatures!.Reflector(space, allocations, correction, partners);
    const accepted = readPairs(pairs.joints, "joints", report);
    this.isEmpty = accepted.size === 0;
    for (const [one, other] of sortedEntries(pairs.joints)) {
      const [a, b] = [one, other].map((name) => joints.joint(name, ["mirror", "joints", one]));
      if (a === undefined || b === undefined || accepted.get(one) !== other) continue;
      partners[a] = b;
      partners[b] = a;
    }
  }

  /** What an event or a marker is called in a mirrored clip. */
  nameOf(name: string): string {
    return this.names.get(name) ?? name.replace(FOOT_EVENT, (side) => (side === "left" ? "right" : "left"));
  }

  /** Undefined when there are no pairs, and so nothing to mirror by. */
  reflection(additive: boolean): Reflection | undefined {
    if (this.isEmpty) return undefined;
    return (this.reflector ??= this.createReflector()).reflection(additive);
  }
}

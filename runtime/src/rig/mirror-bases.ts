import { bindPosition } from "./bind-chain.ts";
import type { Correction } from "./correction.ts";
import { minus } from "./math.ts";
import { lineage } from "./model-space.ts";
import type { Rig, Vector3 } from "./rig.ts";

/** A pair that is out of symmetry by less than this share of the skeleton's size is symmetric. */
const SLIGHT = 0.005;
/** A pair is mirrored about a higher joint if that leaves at most this share of its asymmetry. */
const MUCH_LESS = 0.25;
const MODEL_SPACE = -1;

/**
 * Per joint, the ancestor in whose space it is mirrored, or -1 for model space. The bases of partners are partners.
 * It is the parent, unless the two parents are not partners, or are one joint that is off to the side of the pair.
 */
export function mirrorBases(rig: Rig, partners: readonly number[], correction: Correction): number[] {
  const positions = rig.joints.map((_, joint) => bindPosition(rig, joint, correction));
  const size = positions.reduce((most, position) => Math.max(most, Math.hypot(...position)), 0);
  const partnerOf = (joint: number) => partners[joint] ?? MODEL_SPACE;
  const isPaired = (joint: number) => partnerOf(joint) !== joint;
  const above = (joint: number) => [...lineage(rig, joint).slice(1), MODEL_SPACE];
  /** From the mirror image of a joint's partner to the joint. */
  const offsetOf = (joint: number): Vector3 => {
    const [x, y, z] = positions[partnerOf(joint)] ?? [0, 0, 0];
    return minus(positions[joint] ?? [0, 0, 0], [-x, y, z]);
  };

  const baseOf = (joint: number): number => {
    const abovePartner = new Set(above(partnerOf(joint)));
    const shared = above(joint).filter((each) => abovePartner.has(partnerOf(each)));
    const asymmetry = (base: number) => Math.hypot(...minus(offsetOf(joint), offsetOf(base)));
    const nearest = shared[0]!;
    if (isPaired(nearest) || asymmetry(nearest) <= SLIGHT * size) return nearest;
    return shared.find((base) => asymmetry(base) <= MUCH_LESS * asymmetry(nearest)) ?? nearest;
  };

  const bases = rig.joints.map(({ parent }) => parent);
  const leadsToPair = new Set([...partners.keys()].filter(isPaired).flatMap((joint) => lineage(rig, joint)));
  for (const joint of leadsToPair) {
    const partner = partnerOf(joint);
    // What only one hand holds stays in that hand.
    if (partner < joint || (partner === joint && isPaired(bases[joint]!))) continue;
    const base = baseOf(joint);
    bases[partner] = partnerOf(base);
    bases[joint] = base;
  }
  return bases;
}

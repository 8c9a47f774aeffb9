import { lengthOf, longestSide } from "../../measures.ts";
import { lineage } from "../../model-space.ts";
import type { Rig } from "../../rig.ts";
import { cheapest } from "./pose.ts";
import type { RestPose, Retargeting } from "./rest-poses.ts";

/** As shares of the skeleton's height: how near the midline a central joint is, and how long a bone can be. */
const MIDLINE = 0.02;
const LONGEST_BONE = 0.45;

/** Per joint, the nearest joint above it that counts, or -1. */
function nearestAbove({ joints }: Rig, counts: (joint: number) => boolean): number[] {
  const above: number[] = [];
  for (const { parent } of joints) above.push(parent < 0 || counts(parent) ? parent : above[parent]!);
  return above;
}

/**
 * Per matched joint, the parent that one of the two hierarchies gives it in the body, or -1. The character's is
 * believed unless it is a root or a control, or skips joints that the source has on the way.
 */
function statedParents(
  own: RestPose,
  source: Rig,
  sources: readonly number[],
  { hips, limbs, feet }: Retargeting,
  isRoot: (joint: number) => boolean,
): number[] {
  const owners = new Map(sources.map((from, joint) => [from, joint] as const).toReversed());
  owners.delete(-1);
  const ours = nearestAbove(own.rig, (joint) => sources[joint]! >= 0);
  const aboveInSource = nearestAbove(source, (joint) => owners.has(joint));
  const theirs = sources.map((from) => owners.get(aboveInSource[from] ?? -1) ?? -1);
  const inLimb = own.under(limbs);
  const distance = (from: number, to: number) => lengthOf(own.between(from, to));

  const canCarry = (parent: number, joint: number) => {
    if (parent < 0 || isRoot(parent)) return false;
    if (!feet.includes(joint) || inLimb[parent] || limbs.length === 0) return true;
    // A shin is well above its foot, and a foot's control is beside it.
    return parent !== hips && own.between(joint, parent)[1] > 0.1 * own.between(joint, hips)[1];
  };
  const skipsJoints = (joint: number) => {
    const [parent, nearer] = [ours[joint]!, theirs[joint]!];
    if (parent === nearer || distance(nearer, joint) >= distance(parent, joint)) return false;
    if (!lineage(source, sources[nearer]!).includes(sources[parent]!)) return false;
    // Rigs differ by one step along the trunk, as when collarbones hang from the neck.
    return theirs[nearer] !== parent || limbs.includes(nearer) || limbs.includes(theirs[nearer]);
  };
  return sources.map((from, joint) => {
    if (from < 0 || joint === hips || isRoot(joint)) return -1;
    const [byOurs, byTheirs] = [canCarry(ours[joint]!, joint), canCarry(theirs[joint]!, joint)];
    if (byOurs && !(byTheirs && skipsJoints(joint))) return ours[joint]!;
    return byTheirs ? theirs[joint]! : -1;
  });
}

/** How the matched joints are joined in the body. A rig's hierarchy may hang any of them from its root instead. */
export class Anatomy {
  /** The matched joints, parents first. */
  readonly order: number[] = [];
  /** Per joint, the one that it is joined to. -1 for those that travel on their own, as hips and roots do. */
  readonly parents: number[];
  readonly children: number[][];
  /** Joints that were joined by nearness alone. They may be props or controls, so they keep their own movement too. */
  readonly guessed = new Set<number>();
  /** From the lowest matched joint to the highest, or across them if that is more. */
  readonly height: number;

  constructor(own: RestPose, source: Rig, sources: readonly number[], retargeting: Retargeting) {
    const matched = [...sources.keys()].filter((joint) => sources[joint]! >= 0);
    this.parents = sources.map(() => -1);
    this.children = sources.map(() => []);
    this.height = longestSide(matched.map((joint) => own.joints[joint]!.t));
    if (matched.includes(retargeting.hips)) this.grow(own, source, sources, retargeting, matched);
    else {
      const above = nearestAbove(own.rig, (joint) => sources[joint]! >= 0);
      for (const joint of matched) this.join(joint, above[joint]!);
    }
  }

  /** A joint and all that are joined below it. */
  branch(top: number): number[] {
    const joints = [top];
    for (const joint of joints) joints.push(...this.children[joint]!);
    return joints;
  }

  /** A joint and those above it, nearest first. */
  line(joint: number): number[] {
    const joints: number[] = [];
    for (let at = joint; at >= 0; at = this.parents[at]!) joints.push(at);
    return joints;
  }

  private join(joint: number, parent: number): void {
    this.order.push(joint);
    this.parents[joint] = parent;
    this.children[parent]?.push(joint);
  }

  /** Grows the body from the hips: by stated parents while there are any, and then by the shortest new bone. */
  private grow(
    own: RestPose,
    source: Rig,
    sources: readonly number[],
    retargeting: Retargeting,
    matched: readonly number[],
  ): void {
    const { hips, feet } = retargeting;
    const [aboveOurs, aboveTheirs] = [own.ancestors(hips), lineage(source, sources[hips]!).slice(1)];
    const underHips = own.under([hips]);
    const isRoot = (joint: number) =>
      aboveOurs.includes(joint)
        ? !lineage(source, sources[joint]!).includes(sources[hips]!)
        : aboveTheirs.includes(sources[joint]!) && !underHips[joint];
    const stated = statedParents(own, source, sources, retargeting, isRoot);
    const statedChildren = sources.map((): number[] => []);
    for (const joint of matched) statedChildren[stated[joint]!]?.push(joint);
    const loose = matched.filter((joint) => stated[joint]! < 0 && joint !== hips && !isRoot(joint));
    const offers = new Map(loose.map((joint) => [joint, { parent: -1, cost: Infinity }]));

    const attach = (top: number, above: number) => {
      offers.delete(top);
      const waiting = [[top, above] as const];
      for (const [joint, parent] of waiting) {
        this.join(joint, parent);
        for (const [other, offer] of offers) {
          const cost = this.boneCost(own, retargeting, joint, other);
          if (cost < offer.cost) offers.set(other, { parent: joint, cost });
        }
        for (const child of statedChildren[joint]!) waiting.push([child, joint]);
      }
    };
    const nextOffer = () => cheapest(offers, ([, { cost }]) => cost);
    attach(hips, -1);
    for (let next = nextOffer(); next; next = nextOffer()) {
      const [joint, { parent }] = next;
      if (!feet.includes(joint)) this.guessed.add(joint);
      attach(joint, parent);
    }
    const joined = new Set(this.order);
    for (const joint of matched) if (!joined.has(joint)) this.join(joint, -1);
  }

  /** The length of a bone from a joint of the body to a loose one, or Infinity if no body has such a bone. */
  private boneCost(own: RestPose, { hips, limbs, feet }: Retargeting, parent: number, joint: number): number {
    const sideOf = (each: number) => {
      const [x] = own.between(hips, each);
      return Math.abs(x) < MIDLINE * this.height ? 0 : Math.sign(x);
    };
    if (sideOf(parent) !== 0 && sideOf(parent) !== sideOf(joint)) return Infinity;
    const line = this.line(parent);
    const isInLimb = line.some((each) => limbs.includes(each));
    const [x, y, z] = own.between(parent, joint);
    if (feet.includes(joint)) {
      const isOnLeg = (isInLimb || limbs.length === 0) && !line.some((each) => feet.includes(each));
      return isOnLeg ? lengthOf([2 * x, y, 2 * z]) : Infinity;
    }
    const length = lengthOf([x, y, z]);
    if (limbs.includes(joint)) return isInLimb ? Infinity : length;
    return length < LONGEST_BONE * this.height ? length : Infinity;
  }
}

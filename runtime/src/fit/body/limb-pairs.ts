// Finds the chains that mirror each other. Bone lengths count most, since they hold in any pose.
import { dot, minus, plus, times, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { type Chain, chainFrom, type Figure } from "./figure.ts";
import { subtrees } from "./hierarchy.ts";
import { distance, mean, stepsOf, total } from "./measure.ts";
import { sum } from "./rest-pose.ts";

export interface LimbPair {
  /** The first is the further along the axis that they were paired across. */
  readonly chains: readonly [Chain, Chain];
  /** 0 for perfect mirror images. */
  readonly mismatch: number;
}

/** A figure's two sides, if an axis runs from one to the other. */
export interface Symmetry {
  readonly axis: Vector3;
  readonly pairs: readonly LimbPair[];
  /** The joints that are in no pair and hang from none. */
  readonly middle: readonly number[];
  /** How well the axis explains the figure, from about -0.5 to 1. */
  readonly score: number;
}

const MOST_MISMATCH = 0.4;
/** Only the longest branches of a joint are compared, since that costs the square of their number. */
const MOST_BRANCHES = 48;
/** A pair must lie within about 55 degrees of the axis. */
const LEAST_COSINE = 0.57;

const placesOf = ({ at }: Figure, chain: Chain) => chain.map((joint) => at[joint]!);

/** From the second chain to the first. Joints near the trunk count most, since a pose moves them least. */
export function across({ at }: Figure, [one, other]: LimbPair["chains"]): Vector3 {
  const offsets = one.slice(0, other.length).map((joint, index) => minus(at[joint]!, at[other[index]!]!));
  return sum(offsets.slice(0, 5).map((offset, index) => times(offset, 0.2 ** index)));
}

/** The difference between two chains' bone lengths, as a share of their length. */
export function lengthMismatch(one: readonly number[], other: readonly number[]): number {
  const shorter = Math.min(total(one), total(other));
  let [shared, difference] = [0, 0];
  for (let index = 0; index < Math.max(one.length, other.length); index++) {
    const [a = 0, b = 0] = [one[index], other[index]];
    // One hand may hold a weapon.
    if (index >= 2 && shared > 0.6 * shorter && Math.abs(a - b) > 0.3 * Math.max(a, b))
      return difference / shared + 0.02;
    shared += Math.max(a, b);
    difference += Math.abs(a - b);
  }
  return shared > 0 ? difference / shared : 0;
}

function mismatchOf(figure: Figure, chains: LimbPair["chains"], axis: Vector3): number {
  const cosine = Math.abs(dot(unit(across(figure, chains)), axis));
  if (cosine < LEAST_COSINE) return Infinity;
  const [one, other] = [placesOf(figure, chains[0]), placesOf(figure, chains[1])];
  const steps = [stepsOf(one), stepsOf(other)] as const;
  const scale = Math.max(total(steps[0]), total(steps[1]), distance(one[0]!, other[0]!));
  const middle = dot(plus(one[0]!, other[0]!), axis) / 2;
  const mirrored = (point: Vector3) => minus(point, times(axis, 2 * (dot(point, axis) - middle)));
  const astray = mean(one.slice(0, other.length).map((point, index) => distance(mirrored(point), other[index]!)));
  const parent = figure.at[figure.rig.joints[chains[0][0]!]!.parent];
  const offCentre = parent ? Math.abs(dot(parent, axis) - middle) : 0;
  const [side, otherSide] = chains.map((chain) => figure.labels[chain.at(-1)!]!.side);
  const named = side && otherSide ? (side === otherSide ? 0.05 : -0.05) : 0;
  const placement = Math.min(0.15, (0.2 * astray) / scale) + Math.min(0.1, (0.2 * offCentre) / scale);
  return 1.5 * lengthMismatch(...steps) + 0.3 * (1 - cosine) + placement + named;
}

function pairUp(figure: Figure, ones: readonly number[], others: readonly number[], axis: Vector3): LimbPair[] {
  const chainsOf = (starts: readonly number[]) =>
    starts.slice(0, MOST_BRANCHES).map((start) => chainFrom(figure, start));
  const partners = chainsOf(others);
  const candidates = chainsOf(ones).flatMap((one) =>
    partners.flatMap((other) => {
      const chains = [one, other] as const;
      const mismatch = dot(across(figure, chains), axis) > 0 ? mismatchOf(figure, chains, axis) : Infinity;
      return mismatch < MOST_MISMATCH ? [{ chains, mismatch }] : [];
    }),
  );
  const taken = new Set<number | undefined>();
  return candidates
    .sort((a, b) => a.mismatch - b.mismatch)
    .filter(({ chains: [[one], [other]] }) => !taken.has(one) && !taken.has(other) && taken.add(one).add(other));
}

/** The limbs that branch from near the start of a chain, as a spider's legs may from one joint on each side. */
function earlyBranches({ children, reach }: Figure, chain: Chain): number[] {
  const whole = reach[chain[0]!]!;
  const branches = chain
    .filter((joint) => reach[joint]! > 0.75 * whole)
    .map((joint) => children[joint]!.filter((child) => reach[child]! > 0.55 * reach[joint]!));
  return branches.find(({ length }) => length > 1) ?? [];
}

/**
 * Limbs that only names tie together: their sides hang from different joints or have unlike twist joints, or their
 * bones all hang from the root. Which side is which is still told by where they are.
 */
function namedPairs(figure: Figure, axis: Vector3, found: readonly LimbPair[]): LimbPair[] {
  const shaped = found.flatMap(({ chains }) => chains);
  const isFound = ([upper, lower]: Chain) =>
    shaped.some((chain) => chain.includes(upper!) && (chain.includes(lower!) || chain.length > 2));
  return figure.named.flatMap((limbs) => {
    if (limbs.every(isFound)) return [];
    const [bones, partners] = limbs.map((joints) => stepsOf(placesOf(figure, joints)));
    if (lengthMismatch(bones!, partners!) > 0.15) return [];
    const whole = (joints: Chain) => [...joints.slice(0, -1), ...chainFrom(figure, joints.at(-1)!)];
    const [one, other] = [whole(limbs[0]), whole(limbs[1])];
    const cosine = dot(unit(across(figure, [one, other])), axis);
    return Math.abs(cosine) < LEAST_COSINE ? [] : { chains: cosine > 0 ? [one, other] : [other, one], mismatch: 0 };
  });
}

export function findSymmetry(figure: Figure, axis: Vector3): Symmetry {
  const { rig, at, children, joints, deforms, reach } = figure;
  const tops = joints.filter((joint) => rig.joints[joint]!.parent < 0);
  const outermost: LimbPair[] = [];
  const groups: (readonly number[])[] = [tops];
  for (const group of groups) {
    const found = group.length > 1 ? pairUp(figure, group, group, axis) : [];
    const paired = new Set(found.flatMap(({ chains }) => chains.map(([start]) => start)));
    outermost.push(...found);
    for (const joint of group) if (!paired.has(joint)) groups.push(children[joint]!);
  }
  const split = (pair: LimbPair, depth: number): LimbPair[] => {
    const [ones, others] = pair.chains.map((chain) => earlyBranches(figure, chain));
    const parts = depth > 0 ? pairUp(figure, ones!, others!, axis) : [];
    return parts.length > 1 ? parts.flatMap((part) => split(part, depth - 1)) : [pair];
  };
  const shaped = outermost.flatMap((pair) => split(pair, 3));
  const named = namedPairs(figure, axis, shaped);
  const pairs = [...named, ...shaped];

  const isPaired = subtrees(
    rig,
    [...outermost, ...named].flatMap(({ chains }) => chains.flat()),
  );
  const middle = joints.filter((joint) => !isPaired[joint]);
  const bones = middle.flatMap((joint) => {
    const { parent } = rig.joints[joint]!;
    return deforms[parent] ? [minus(at[joint]!, at[parent]!)] : [];
  });
  const lengths = pairs.map(({ chains }) => reach[chains[0][0]!]! + reach[chains[1][0]!]!);
  const mirrored = total(pairs.map(({ mismatch }, index) => lengths[index]! * (1 - mismatch)));
  const sideways = total(bones.map((bone) => Math.abs(dot(bone, axis))));
  return { axis, pairs, middle, score: (mirrored - sideways / 2) / (figure.size || 1) };
}

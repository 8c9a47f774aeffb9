// Tells which pairs of limbs a figure stands on, if a given way is up.
import { cross, dot, minus } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { isNamedTrimming } from "./by-name.ts";
import { type Chain, type Figure, lowestOf, pathOf } from "./figure.ts";
import { lineage } from "./hierarchy.ts";
import { lengthMismatch, type LimbPair, type Symmetry } from "./limb-pairs.ts";
import { type Ground, joinLooseEnds } from "./loose-ends.ts";
import { best, centreOf, distance, mean, stepsOf, total } from "./measure.ts";
import { type Segments, segmentsOfPair } from "./segments.ts";

/** A pair of chains that have the bones of a limb. Heights are along the way up. */
export interface Limb extends LimbPair {
  readonly segments: readonly [Segments, Segments];
  readonly length: number;
  /** Between the two hips or shoulders. */
  readonly top: Vector3;
  /** Between the lowest points of the two. */
  readonly bottom: Vector3;
  /** The height of the lower of them. */
  readonly low: number;
  /** How far they descend from their highest point. */
  readonly drop: number;
}

export interface Standing {
  readonly up: Vector3;
  readonly limbs: readonly Limb[];
  /** The surest pair first. */
  readonly legs: readonly Limb[];
  /** Whether the trunk rises from the legs, as a person's does and a dog's does not. */
  readonly isErect: boolean;
  /** How well the legs carry the figure: about 0.5 for a person, and 0 with no legs. */
  readonly support: number;
}

/** Only the longest pairs can be limbs. */
const MOST_LIMBS = 40;
/** As a share of the figure's size. */
const SHORTEST_LIMB = 0.05;

function measureLimb(figure: Figure, { chains: own, mismatch }: LimbPair, ground: Ground): Limb[] {
  const { up } = ground;
  const chains = joinLooseEnds(figure, own, ground);
  const segments = segmentsOfPair(figure, { chains, mismatch }, up);
  if (!segments) return [];
  // A hand's flesh may be a sword, and so may joints that the other hand lacks.
  const shared = Math.min(chains[0].length, chains[1].length);
  const paths = chains.map((chain, side) => pathOf(figure, chain).slice(0, Math.max(shared, segments[side]!.end + 1)));
  const length = Math.min(...paths.map((path) => total(stepsOf(path))));
  const bottoms = paths.map((path, side) => lowestOf(path.slice(Math.min(segments[side]!.end, path.length - 1)), up));
  const low = Math.min(...bottoms.map((point) => dot(point, up)));
  const top = centreOf(paths.map((path, side) => path[segments[side]!.upper]!));
  const high = Math.max(
    ...paths.flatMap((path, side) => path.slice(0, segments[side]!.lower + 1).map((point) => dot(point, up))),
  );
  const limb = { chains, mismatch, segments, length, top, bottom: centreOf(bottoms), low, drop: high - low };
  return length > SHORTEST_LIMB * figure.size ? [limb] : [];
}

/** Whether two pairs are one limb: FK and IK chains lie on the one that deforms, and loose pieces are part of it. */
function overlap({ at }: Figure, a: Limb, b: Limb): boolean {
  const [one, other] = [a.chains[0], b.chains[0]];
  const knees = [one[a.segments[0].lower]!, other[b.segments[0].lower]!] as const;
  return one.at(-1) === other.at(-1) || distance(at[knees[0]]!, at[knees[1]]!) < 0.02 * a.length;
}

/** From 0 to 1: how much of a chain deforms and is named as no helper. */
export function substanceOf({ deforms, labels }: Figure, chain: Chain): number {
  return mean(chain.map((joint) => (Number(deforms[joint]) + Number(!labels[joint]!.isHelper)) / 2));
}

function distinctLimbs(figure: Figure, { pairs }: Symmetry, up: Vector3): Limb[] {
  const reachOf = ({ chains }: LimbPair) => figure.reach[chains[0][0]!]!;
  const worth = ({ chains, length, segments: [{ isNamed }] }: Limb) =>
    substanceOf(figure, chains[0]) + length / figure.size + Number(isNamed);
  const floor = dot(
    lowestOf(
      figure.joints.filter((joint) => figure.deforms[joint]).map((joint) => figure.at[joint]!),
      up,
    ),
    up,
  );
  const longest = pairs.toSorted((a, b) => reachOf(b) - reachOf(a)).slice(0, MOST_LIMBS);
  const ground = { up, floor, limbs: longest.flatMap(({ chains }) => chains) };
  const limbs = longest
    .flatMap((pair) => measureLimb(figure, pair, ground))
    .filter(({ chains }) => !isNamedTrimming(figure.labels, chains[0]))
    .sort((a, b) => worth(b) - worth(a));
  return limbs.filter((limb, index) => !limbs.slice(0, index).some((other) => overlap(figure, other, limb)));
}

/** Whether a limb reaches down past the part of the trunk that it hangs from. A ghost's arms do not. */
function reachesDown({ rig, at, flesh }: Figure, { chains, low, drop, length, top }: Limb, up: Vector3): boolean {
  const trunk = lineage(rig, chains[0][0]).slice(0, -1);
  const lowest = best(trunk.filter((joint) => flesh[joint]).slice(-4), (joint) => -dot(flesh[joint]!.centre, up));
  const isClear = lowest === undefined || low < dot(flesh[lowest]!.centre, up) + 0.1 * length;
  const start = dot(at[chains[0][0]!]!, up);
  return drop > 0.2 * length && low < Math.min(dot(top, up), start) + 0.1 * length && isClear;
}

export function findLegs(figure: Figure, symmetry: Symmetry, up: Vector3): Standing {
  const { at, deforms, size } = figure;
  const limbs = distinctLimbs(figure, symmetry, up);
  const hanging = limbs.filter((limb) => reachesDown(figure, limb, up));
  const floor = Math.min(...hanging.map(({ low }) => low));
  const likeness = ({ segments: [{ score, isNamed }], low, drop, length, mismatch }: Limb) =>
    score / 2 + Number(isNamed) / 2 + drop / size + drop / length / 2 - mismatch - (4 * (low - floor)) / size;
  const first = best(hanging, likeness);
  const isNamedArm = (limb: Limb) => !limb.segments[0].isNamed && segmentsOfPair(figure, limb)?.[0].isNamed;
  if (!first || (limbs.length === 1 && isNamedArm(first))) return { up, limbs, legs: [], isErect: false, support: 0 };

  const along = cross(symmetry.axis, up);
  const apart = (a: Vector3, b: Vector3) => Math.abs(dot(minus(a, b), along));
  const trunk = symmetry.middle.filter((joint) => deforms[joint]).map((joint) => at[joint]!);
  const rises = (point: Vector3) => dot(minus(point, first.top), up) - apart(point, first.top);
  const isErect = trunk.some((point) => rises(point) > 0.3 * first.length);
  const parentOf = ({ chains }: Limb) => figure.rig.joints[chains[0][0]!]!.parent;
  const bonesOf = ({ chains }: Limb) => stepsOf(chains[0].map((joint) => at[joint]!));
  const twins = hanging.filter(
    (limb) =>
      parentOf(limb) === parentOf(first) &&
      limb.chains[0].length === first.chains[0].length &&
      lengthMismatch(bonesOf(limb), bonesOf(first)) < 0.3,
  );
  const isLeg = (limb: Limb) => {
    const clearance = (limb.low - first.low) / limb.length;
    const [tops, bottoms] = [
      apart(limb.top, first.top) / first.length,
      apart(limb.bottom, first.bottom) / first.length,
    ];
    const isAlike = limb.length > 0.45 * first.length && limb.segments[0].score > first.segments[0].score - 0.6;
    if (!isAlike) return false;
    // An insect may hover with some of its legs drawn up.
    if (twins.length > 2 && twins.includes(limb)) return clearance < 0.7;
    // Arms and skirts hang near the floor too, but over the feet.
    if (rises(limb.top) > 0 && dot(minus(limb.top, first.top), up) > 0.25 * first.length)
      return clearance < 0.05 && tops > 0.3;
    if (tops > 0.5) return clearance < 0.45;
    return isErect ? clearance < 0.06 && (tops > 0.3 || bottoms > 0.6) : clearance < 0.45;
  };
  const legs = [first, ...hanging.filter((limb) => limb !== first && isLeg(limb))];
  const lowest = Math.min(
    first.low,
    ...[...trunk, ...limbs.map(({ bottom }) => bottom)].map((point) => dot(point, up)),
  );
  const carried = legs.map(({ chains: [chain], segments: [{ end }], drop, length, low }) => {
    // Two joints with no flesh are as likely a control and its pole target.
    const isWhole = end < chain.length || figure.flesh[chain.at(-1)!] !== undefined;
    return ((isWhole ? drop : drop / 2) * Math.min(1, drop / length / 0.7) - (low - lowest)) / size;
  });
  return { up, limbs, legs, isErect, support: Math.max(0.01, total(carried.map((each) => Math.max(0, each)))) };
}

// Names the joints of a standing figure's arms and legs.
import { cross, dot, minus, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import type { Heading } from "./facing.ts";
import { type Chain, type Figure, pathOf } from "./figure.ts";
import { findFingers } from "./fingers.ts";
import { isBelow, lineage } from "./hierarchy.ts";
import { type Limb, substanceOf } from "./legs.ts";
import { best, distance, mean, stepsOf, strength, total } from "./measure.ts";
import { type Leg, type Limbs, type Parts, sides } from "./parts.ts";
import type { Posture } from "./posture.ts";
import { type Segments, segmentsOfPair } from "./segments.ts";
import { trace } from "./trace.ts";

/** A paw is within this share of its leg's length from the end. */
const PAW = 0.1;

/** In a BVH's zero pose the chest may face away from the hips. Its clips show which arm is on which leg's side. */
function onSidesOf({ rig }: Figure, arms: Limb, legs: Limb | undefined): Limb {
  const [clip] = rig.animations;
  if (!clip || !legs || rig.hasMesh) return arms;
  const tops = [arms, legs].flatMap(({ chains, segments }) =>
    chains.map((chain, side) => chain[segments[side]!.upper]!),
  );
  const agreement = mean(trace(rig, clip, tops).map(([a, b, c, d]) => dot(unit(minus(a!, b!)), unit(minus(c!, d!)))));
  const { chains, segments } = arms;
  return agreement < 0 ? { ...arms, chains: [chains[1], chains[0]], segments: [segments[1], segments[0]] } : arms;
}

function findArms({ figure, symmetry, standing: { limbs, legs, up } }: Posture): Limb | undefined {
  const { rig, at, children, labels, size } = figure;
  const [hips] = legs;
  const candidates = limbs.flatMap((limb) => {
    const segments = legs.includes(limb) ? undefined : segmentsOfPair(figure, limb);
    const isOnTrunk = !hips || distance(limb.top, hips.top) > 0.2 * hips.length;
    const isAbove = !hips || dot(minus(limb.top, hips.top), up) > 0;
    return segments && isOnTrunk && isAbove && limb.length > 0.1 * size ? [{ ...limb, segments }] : [];
  });
  const parentOf = ({ chains }: Limb) => rig.joints[chains[0][0]!]!.parent;
  const likeness = (limb: Limb) => {
    const [[chain], [{ score, isNamed, upper, end }]] = [limb.chains, limb.segments];
    const hasFingers = (children[chain[end] ?? -1]?.length ?? 0) > 1;
    // Ears and hair hang from further up the trunk than arms do, and wings are longer.
    const isHigher = candidates.some(
      (other) => other.length > 0.5 * limb.length && isBelow(rig, parentOf(limb), parentOf(other)),
    );
    const misfit = Math.abs(Math.log(limb.length / (hips?.length ?? size / 2)));
    const isWing = labels[chain.at(-1)!]!.letters.includes("wing");
    const signs = Number(isNamed) + Number(hasFingers) / 2 - Number(isHigher) / 2 - Number(isWing) / 2;
    // Shoulders are beside the trunk. A cape or wings start behind it.
    const offset = minus(limb.top, at[parentOf(limb)] ?? limb.top);
    const width = distance(at[chain[upper]!]!, limb.top);
    const behind = Math.abs(strength(dot(offset, cross(symmetry.axis, up)), width));
    return score + signs + substanceOf(figure, chain) - misfit / 2 - behind / 2 - limb.mismatch;
  };
  const arms = best(candidates, likeness);
  return arms && onSidesOf(figure, arms, hips);
}

function armParts({ figure, symmetry }: Posture, chain: Chain, { upper, lower, end }: Segments) {
  const { rig, at, children } = figure;
  const [upperArm, lowerArm, next] = [chain[upper]!, chain[lower]!, chain[end]];
  // With no hand joint, the fingers start side by side at the end of the forearm.
  const isAtWrist = (joint: number) =>
    next !== undefined &&
    children[joint]!.length > 0 &&
    distance(at[joint]!, at[next]!) < 0.3 * distance(at[lowerArm]!, at[next]!);
  const hand = children[lowerArm]!.filter(isAtWrist).length > 2 ? undefined : next;
  const isCollar = (joint: number) =>
    distance(at[joint]!, at[upperArm]!) > 0.03 * distance(at[upperArm]!, at[lowerArm]!);
  const middle = new Set(symmetry.middle);
  const collars = lineage(rig, upperArm).filter((joint) => !middle.has(joint) && isCollar(joint));
  const shoulder = collars.findLast((joint) => figure.deforms[joint]) ?? collars.at(-1);
  return { shoulder, upperArm, lowerArm, hand, fingers: findFingers(figure, hand ?? lowerArm) };
}

/** The first joint past the ankle that is neither in the same place nor only the mark of the foot's end. */
function toesOf({ at, labels }: Figure, { chains }: Limb, side: number, foot: number): number | undefined {
  const chain = chains[side]!;
  const apart = 0.02 * distance(at[chain[0]!]!, at[chain[foot] ?? chain[0]!]!);
  const toes = chain.slice(foot + 1).find((joint) => distance(at[joint]!, at[chain[foot]!]!) > apart);
  return toes === chain.at(-1) && chains.every((each) => labels[each.at(-1)!]!.isHelper) ? undefined : toes;
}

/** The first joint of a leg that is as good as on the floor, in one leg of the pair or the other. */
function pawOf(figure: Figure, { chains, length }: Limb, side: number, up: Vector3): number {
  const alike = chains.filter((chain) => chain.length === chains[side]!.length);
  const places = alike.map((chain) => {
    const path = pathOf(figure, chain).slice(0, chain.length);
    const isNearEnd = (index: number) => total(stepsOf(path.slice(index))) < 2.5 * PAW * length;
    return path.findIndex(
      (point, index) => isNearEnd(index) && dot(minus(point, path.at(-1)!), up) < 0.8 * PAW * length,
    );
  });
  const first = Math.min(...places);
  const isNamed = (index: number) =>
    alike.every((chain) => {
      const label = figure.labels[chain[index] ?? -1];
      return label && !label.isHelper && /foot|paw|hand/.test(label.letters);
    });
  return !isNamed(first) && isNamed(first + 1) ? first + 1 : first;
}

function legOf({ figure, standing: { legs, up } }: Posture, limb: Limb, side: number): Omit<Leg, "side"> {
  const [chain, { upper, lower, end }] = [limb.chains[side]!, limb.segments[side]!];
  const paw = Math.max(lower, pawOf(figure, limb, side, up));
  const onward = minus(figure.at[chain[end] ?? chain[paw]!]!, figure.at[chain[paw]!]!);
  // A hock is no ankle: another long bone runs down from it.
  const isHock = dot(onward, up) > Math.max(0.15 * limb.length, 0.8 * Math.hypot(...onward));
  const isAnkle = legs.length === 1 && end < chain.length && (!isHock || limb.segments[side]!.isNamed);
  const foot = isAnkle ? end : paw;
  const joints = chain.filter(
    (_, index) => index <= foot && (index === upper || index === lower || index >= Math.min(end, foot)),
  );
  return { joints, foot: chain[foot]!, toes: toesOf(figure, limb, side, foot) };
}

export function findLimbs(posture: Posture, { forward, isLeftFirst }: Heading): Pick<Parts, "left" | "right" | "legs"> {
  const { figure, standing } = posture;
  // Legs that start side by side, as a spider's do, are in the order of their feet.
  const ahead = ({ top, bottom }: Limb) => dot(top, forward) + dot(bottom, forward) / 2;
  const pairs = standing.legs.toSorted((a, b) => ahead(b) - ahead(a));
  const [hind, own] = [pairs.at(-1), findArms(posture)];
  const fore = pairs.length > 1 && !(standing.isErect && own?.segments[0].isNamed) ? pairs[0] : undefined;
  const asArms = fore && segmentsOfPair(figure, fore);
  const arms = fore && asArms?.[0].isNamed ? { ...fore, segments: asArms } : (fore ?? own);
  const indexOf = (side: string) => Number((side === "left") !== isLeftFirst);
  const [left, right] = sides.map(indexOf).map((side): Limbs => {
    const arm = arms ? armParts(posture, arms.chains[side]!, arms.segments[side]!) : { fingers: {} };
    if (!hind) return arm;
    const [chain, { upper, lower, end }] = [hind.chains[side]!, hind.segments[side]!];
    return {
      ...arm,
      upperLeg: chain[upper],
      lowerLeg: chain[lower],
      foot: chain[end],
      toes: toesOf(figure, hind, side, end),
    };
  });
  const legs = pairs.flatMap((pair) => sides.map((side) => ({ side, ...legOf(posture, pair, indexOf(side)) })));
  return { left: left!, right: right!, legs };
}

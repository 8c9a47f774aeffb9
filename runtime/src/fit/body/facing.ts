// Weighs the signs of which end of a figure is its front. Each is from -1 to 1, for or against one direction.
import { cross, dot, minus, times, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import type { Figure } from "./figure.ts";
import { stepsForward, travelsAlong } from "./gait.ts";
import { lineage } from "./hierarchy.ts";
import type { Limb, Standing } from "./legs.ts";
import { across, type Symmetry } from "./limb-pairs.ts";
import { best, centreOf, distance, mean, strength, total } from "./measure.ts";
import { sum } from "./rest-pose.ts";

export interface Heading {
  readonly forward: Vector3;
  /** Whether the first chain of each pair is the left one. */
  readonly isLeftFirst: boolean;
  readonly isSure: boolean;
}

const WEIGHTS = { file: 1, toes: 2, knees: 0.8, sideNames: 0.7, headName: 2, head: 1, hindLegs: 0.6, clips: 2 };
/** Evidence that adds up to less is no answer. */
const LEAST_MARGIN = 0.4;

/** In any pose, a foot turns forward from the bone above it. */
function toesPoint({ at, flesh }: Figure, { chains, segments, length }: Limb, left: Vector3): number {
  const votes = chains.map((chain, side) => {
    const last = chain.at(-1)!;
    // In a leg of three long bones, only a last short one is a foot.
    const isFoot = (joint: number, index: number) =>
      index >= segments[side]!.end && distance(at[last]!, at[joint]!) < 0.4 * length;
    const ankle = chain.findIndex(isFoot);
    if (ankle < 0) return 0;
    const [above, foot] = [at[chain[ankle - 1]!]!, at[chain[ankle]!]!];
    const turn = cross(minus(flesh[last]?.centre ?? at[last]!, foot), unit(minus(foot, above)));
    return strength(dot(turn, left), 0.07 * length);
  });
  return mean(votes);
}

function kneesPoint({ at }: Figure, { chains, segments, length }: Limb, left: Vector3): number {
  const bends = chains.map((chain, side) => {
    const { upper, lower, end } = segments[side]!;
    const [hip, knee, ankle] = [upper, lower, end].map((index) => at[chain[index] ?? -1]);
    return ankle ? dot(cross(minus(knee!, hip!), minus(ankle, knee!)), left) : 0;
  });
  return strength(mean(bends), 0.04 * length ** 2);
}

function namesSayLeftFirst({ labels }: Figure, { pairs }: Symmetry): number {
  const votes = pairs.flatMap(({ chains }) =>
    chains.flatMap((chain, index) =>
      chain.flatMap((joint) =>
        labels[joint]!.side ? ((labels[joint]!.side === "left") === (index === 0) ? 1 : -1) : [],
      ),
    ),
  );
  return mean(votes);
}

/** A head is bulkier than a tail, is held higher, and branches into a jaw, eyes and ears. */
function headLies(figure: Figure, { middle }: Symmetry, { legs, up }: Standing, forward: Vector3): number {
  const { at, flesh, children, deforms, size } = figure;
  const trunk = middle.filter((joint) => deforms[joint]);
  const tops = legs.length > 0 ? legs.map(({ top }) => top) : [centreOf(trunk.map((joint) => at[joint]!))];
  const [front, back] = [forward, times(forward, -1)].map((direction) => {
    const edge = Math.max(...tops.map((top) => dot(top, direction))) + 0.05 * size;
    const beyond = trunk.filter((joint) => dot(at[joint]!, direction) > edge);
    const end = best(beyond, (joint) => dot(at[joint]!, direction));
    return {
      bulk: Math.max(0, ...beyond.map((joint) => flesh[joint]?.volume ?? 0)),
      forks: total(beyond.map((joint) => Math.max(0, children[joint]!.length - 1))),
      height: dot(end === undefined ? tops[0]! : at[end]!, up),
    };
  });
  const bulk = strength(front!.bulk - back!.bulk, front!.bulk + back!.bulk);
  return (bulk + strength(front!.forks - back!.forks, 2) + strength(front!.height - back!.height, 0.3 * size)) / 2;
}

function namedHeadLies({ at, labels, size }: Figure, { middle }: Symmetry, forward: Vector3): number {
  const named = (pattern: RegExp) => middle.filter((joint) => pattern.test(labels[joint]!.letters));
  const ahead = (joints: readonly number[]) => dot(centreOf(joints.map((joint) => at[joint]!)), forward);
  const [heads, tails] = [named(/head|jaw|eye/), named(/tail/)];
  const [front, back] = [heads, tails].map((joints) => ahead(joints.length > 0 ? joints : middle));
  return strength(front! - back!, 0.2 * size);
}

/** A skeleton starts at its hips, so the legs that branch off first are the hind ones. */
function hindLegsLie({ rig }: Figure, legs: readonly Limb[], forward: Vector3): number {
  const inOrder = legs.toSorted((a, b) => dot(a.top, forward) - dot(b.top, forward));
  const [hind, fore] = [inOrder[0], inOrder.at(-1)].map((limb) => lineage(rig, limb?.chains[0][0]).length);
  return Math.sign(fore! - hind!);
}

export function findHeading(figure: Figure, symmetry: Symmetry, standing: Standing): Heading {
  const { legs, up, isErect } = standing;
  const left = legs.length > 0 ? unit(sum(legs.map(({ chains }) => across(figure, chains)))) : symmetry.axis;
  const forward = unit(cross(left, up));
  const isPerson = isErect && legs.length === 1;

  const [top] = symmetry.middle.filter((joint) => figure.deforms[joint]);
  // A bird in flight trails its legs and curls its toes.
  const planted = mean(legs.map(({ drop, length }) => strength(drop, 0.7 * length) ** 2));
  const shape = total([
    // Once stood up, a file that faces +Z has its left along +X.
    WEIGHTS.file * symmetry.axis[0],
    (legs.length > 1 ? WEIGHTS.toes / 2 : WEIGHTS.toes) *
      planted *
      mean(legs.map((leg) => toesPoint(figure, leg, left))),
    WEIGHTS.knees * planted * (isPerson ? kneesPoint(figure, legs[0]!, left) : 0),
    WEIGHTS.sideNames * namesSayLeftFirst(figure, symmetry),
    WEIGHTS.headName * namedHeadLies(figure, symmetry, forward),
    WEIGHTS.head * (isPerson ? 0 : headLies(figure, symmetry, standing, forward)),
    WEIGHTS.hindLegs * hindLegsLie(figure, legs, forward),
  ]);
  const moves = () =>
    legs.length > 0 || top === undefined ? stepsForward(figure, standing) : travelsAlong(figure, top, forward);
  const evidence = Math.abs(shape) > WEIGHTS.clips + LEAST_MARGIN ? shape : shape + WEIGHTS.clips * moves();
  const isLeftFirst = evidence >= 0;
  return { forward: times(forward, isLeftFirst ? 1 : -1), isLeftFirst, isSure: Math.abs(evidence) >= LEAST_MARGIN };
}

// Finds a limb's two long bones among its collarbone, twist joints, hand and fingers.
import { cross, dot, minus, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { namedSegments } from "./by-name.ts";
import { type Chain, continued, type Figure } from "./figure.ts";
import type { LimbPair } from "./limb-pairs.ts";
import { best, centreOf, distance, stepsOf, strength, total } from "./measure.ts";

/** Places in a chain. `end` is past its last joint in a limb that has no hand or foot. */
export interface Segments {
  readonly upper: number;
  readonly lower: number;
  readonly end: number;
  /** How much the chain is like a limb: near 1 for two like bones that make up all of it. */
  readonly score: number;
  /** Whether the joints' names say the same. */
  readonly isNamed: boolean;
  /** False if another choice of joints is as good. */
  readonly isClear: boolean;
}

/** Names settle the choice when their reading scores within this of the best. */
const TIE = 1;
/** A choice that leads by less is a toss-up. */
const LEAST_LEAD = 0.02;
/** The hand or foot is among this many joints from the start. */
const MOST_JOINTS = 14;

/** Twist joints lie on their bone and divide it evenly. Any other joint in between is a real one. */
function costOfSkipping(path: readonly Vector3[], from: number, to: number): number {
  const bone = minus(path[to]!, path[from]!);
  const squared = dot(bone, bone);
  const places = path.slice(from + 1, to).map((point) => {
    const offset = minus(point, path[from]!);
    return { along: dot(offset, bone) / squared, aside: Math.hypot(...cross(offset, bone)) / squared };
  });
  const inner = places.filter(({ along, aside }) => aside > 0.02 || Math.abs(along - 0.5) < 0.48);
  const costs = inner.map(({ along, aside }, index) => {
    const uneven = Math.abs(along - (index + 1) / (inner.length + 1));
    return 0.03 * (index + 1) + Math.min(0.3, 1.5 * uneven) + 3 * aside;
  });
  return total(costs);
}

/** @param up Reads the chain as a leg, which runs down from there. Without it, as an arm. */
function findSegments(figure: Figure, chain: Chain, partner: Chain, up?: Vector3): Segments | undefined {
  const { at, flesh, deforms, children, labels } = figure;
  const joints = chain.slice(0, MOST_JOINTS);
  const places = joints.map((joint) => at[joint]!);
  const tip = flesh[joints.at(-1)!]?.tip;
  const isEnded = !deforms[joints.at(-1)!];
  const path = isEnded ? places : [...places, tip ?? continued(places)];
  const steps = stepsOf(path);
  const whole = total(steps);
  const palm = joints.findLastIndex(
    (joint) => children[joint]!.filter((child) => children[child]!.length > 0).length > 1,
  );
  const skipping = path.map((_, from) => path.map((__, to) => (to > from + 1 ? costOfSkipping(path, from, to) : 0)));

  const descent = (from: number, to: number) => (up ? dot(unit(minus(path[from]!, path[to]!)), up) : 0);
  // A leg that stands under the body runs down, which its pelvis and its foot do not.
  const isColumn = descent(0, path.length - 1) > 0.6;
  const gaps = joints.map((joint, index) => distance(at[joint]!, at[partner[index] ?? joint]!));
  // One joint halfway between its neighbours may be a straight knee. Several are twist joints.
  const halfway = path.map(
    (point, index) =>
      index > 0 &&
      index < steps.length &&
      distance(point, centreOf([path[index - 1]!, path[index + 1]!])) < 0.02 * steps[index]!,
  );
  const twistCost = halfway.filter(Boolean).length > 1 ? 0.25 : 0;
  const scoreOf = (upper: number, lower: number, end: number) => {
    const [first, second] = [distance(path[upper]!, path[lower]!), distance(path[lower]!, path[end]!)];
    const imbalance = Math.abs(Math.log(first / second));
    const skipped = skipping[upper]![lower]! + skipping[lower]![end]!;
    const lateStart = (0.2 * total(steps.slice(0, upper))) / whole;
    const hasEnd = end < joints.length && deforms[joints[end]!];
    const idle = [upper, lower].filter((index) => !deforms[joints[index]!]).length;
    const atPalm = !up && end === palm ? 0.15 : 0;
    const slant = isColumn ? 0.4 * (2 - descent(upper, lower) - descent(lower, end)) : 0;
    // A collarbone or a pelvis starts near the middle of the body.
    const central =
      isColumn || !up ? 0.3 * Math.max(0, strength(0.35 * gaps[lower]! - gaps[upper]!, 0.2 * gaps[lower]!)) : 0;
    const score = (first + second) / whole - 0.4 * imbalance - skipped - lateStart - (hasEnd ? 0 : 0.15) - 0.02 * idle;
    return Number.isFinite(score)
      ? score + atPalm - slant - central - twistCost * [upper, lower, end].filter((index) => halfway[index]).length
      : -Infinity;
  };
  const options: Omit<Segments, "isNamed" | "isClear">[] = [];
  for (let end = 2; end < path.length; end++) {
    for (let lower = 1; lower < end; lower++) {
      for (let upper = lower - 1; upper >= 0; upper--) {
        options.push({ upper, lower, end, score: scoreOf(upper, lower, end) });
      }
    }
  }
  const found = best(options, ({ score }) => score);
  const [weighted, any] = [joints.filter((joint) => deforms[joint]), joints].map((some) =>
    namedSegments(labels, some, up ? "leg" : "arm"),
  );
  const [upper, lower, end] = any!.map((joint, index) => joints.indexOf(weighted![index] ?? joint ?? -1));
  const named = best(
    options.filter((each) => each.upper === upper && each.lower === lower && (end === -1 || each.end === end)),
    ({ score }) => score,
  );
  if (!found) return undefined;
  if (named && named.score > found.score - TIE) return { ...named, score: found.score, isNamed: true, isClear: true };
  const isClear = options.every((each) => each === found || each.score < found.score - LEAST_LEAD);
  return { ...found, isNamed: false, isClear };
}

/** Both sides of a pair, read alike where they have the same bones. */
export function segmentsOfPair(figure: Figure, { chains }: LimbPair, up?: Vector3) {
  const [one, other] = chains.map((chain, side) => findSegments(figure, chain, chains[1 - side]!, up));
  if (!one || !other) return undefined;
  const [bones, partners] = chains.map((chain) => stepsOf(chain.map((joint) => figure.at[joint]!)));
  const isAlike = (bone: number, at: number) =>
    Math.abs(bone - partners![at]!) <= 0.4 * Math.max(bone, partners![at]!) + 1e-3 * figure.size;
  const fitsBoth = ({ end }: Segments) =>
    (bones!.length === partners!.length || end <= Math.min(bones!.length, partners!.length)) &&
    bones!.slice(0, end).every(isAlike);
  const shared = best([one, other].filter(fitsBoth), ({ score, isNamed }) => score + Number(isNamed));
  return shared ? ([shared, shared] as const) : ([one, other] as const);
}

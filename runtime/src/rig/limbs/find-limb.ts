// Finds the two bones of an arm or a leg among the joints above its end. It reads the bind pose and never a clip, so
// that adding a clip, or packing the unused ones away, cannot change the answer.
import { dot, minus, unit } from "../math.ts";
import type { Rig, Vector3 } from "../rig.ts";

/** Steps up from the end joint: its parent is 1. */
export interface LimbSteps {
  readonly middle: number;
  readonly upper: number;
}

export interface LimbSearch {
  /** The end joint and the ancestors that may belong to its limb, from the end upward. There are at least three. */
  readonly line: readonly number[];
  /** Every joint's bind position, with +Y up. */
  readonly positions: readonly Vector3[];
  /** Those that the user has named. */
  readonly middle: number | undefined;
  readonly upper: number | undefined;
}

/** The search is cubic in the joints that it looks at. */
const MOST_JOINTS = 32;
const DEGREE = Math.PI / 180;
/** A joint that kinks its bone by more is no twist joint. */
const MOST_KINK = 16 * DEGREE;
/** The length of an upper bone, in lower bones. */
const USUAL_RATIO = 1.06;
/** A limb and the clavicle or pelvis in line above it are up to this many times as long as the limb. */
const WITH_GIRDLE = 1.28;
const TWIST_NAME = /twist|(?<!cont)roll/i;
const GIRDLE_NAME = /clavicle|collar|pelvis/i;

const apart = (a: Vector3, b: Vector3) => Math.hypot(...minus(a, b));
/** How far the way from one point to another turns at a third between them. */
const turnAt = (from: Vector3, at: Vector3, to: Vector3) =>
  Math.acos(Math.max(-1, Math.min(1, dot(unit(minus(at, from)), unit(minus(to, at))))));

/** A run of joints from a limb's top or end to its middle, taken as one bone with twist joints along it. */
function measureBone(points: readonly Vector3[]) {
  const [first, last, inner] = [points[0]!, points.at(-1)!, points.slice(1, -1)];
  const length = apart(first, last);
  // Riggers space twist joints evenly, or put one close to the shoulder or wrist whose turn it spreads.
  const offUsualPlace = (point: Vector3, index: number) => {
    const along = apart(first, point) / length;
    return Math.min(Math.abs(along - (index + 1) / (inner.length + 1)), 0.4 * along);
  };
  return {
    length,
    rise: (last[1] - first[1]) / length,
    twists: inner.length,
    kink: Math.max(0, ...inner.map((point) => turnAt(first, point, last))),
    misplacement: Math.max(0, ...inner.map(offUsualPlace)),
  };
}

/** The points run from the end to the upper joint. */
function measureLimb(points: readonly Vector3[], middle: number) {
  const [lower, upper] = [measureBone(points.slice(0, middle + 1)), measureBone(points.slice(middle).reverse())];
  return {
    lower,
    upper,
    length: lower.length + upper.length,
    ratio: upper.length / lower.length,
    kink: Math.max(lower.kink, upper.kink),
    bend: turnAt(points[0]!, points[middle]!, points.at(-1)!),
  };
}
type Shape = ReturnType<typeof measureLimb>;

/** A spine or a root bone, with a whole straight limb hanging from it, is also two straight runs. */
function isTorso({ upper, ratio, bend }: Shape): boolean {
  return bend > 150 * DEGREE || (upper.rise > 0.7 && bend > 45 * DEGREE && ratio > 1.2);
}

/** Steep at first and then flat: an exact fit is seldom chance, while one odd measure must not outvote the others. */
const surprise = (error: number, usualError: number) => Math.log1p(Math.abs(error) / usualError);

/** How unlike a limb a shape is. The weights were fitted to random limbs of many builds, and to real rigs. */
function oddness({ lower, upper, length, ratio, kink }: Shape, expectedLength: number): number {
  const imbalance = surprise(Math.log(ratio / USUAL_RATIO), 0.28);
  const leftOut = Math.max(0, Math.log(expectedLength / length));
  const twists = (lower.twists + upper.twists > 0 ? 0.4 : 0) + (lower.twists === upper.twists ? 0 : 0.25);
  const misplacement = surprise(lower.misplacement, 0.04) + surprise(upper.misplacement, 0.04);
  return 1.5 * imbalance + 8 * leftOut + twists + 0.6 * misplacement + 0.75 * surprise(kink, DEGREE);
}

/** Arms that are held out from the body start well apart. Two joints that are closer together are their clavicles. */
function isClavicle(joint: Vector3, twin: Vector3, hand: Vector3): boolean {
  const gap = apart(joint, twin) / apart(joint, hand);
  return gap < 0.01 || (gap < 0.24 && turnAt(twin, joint, hand) < 50 * DEGREE);
}

/** The steps up to the first joint that is no part of the limb: a clavicle or pelvis, or one that carries its twin. */
function findTorso({ joints }: Rig, { line, positions }: LimbSearch): { steps: number; isGirdle: boolean } {
  const pointAt = (step: number) => positions[line[step]!]!;
  // For each joint: where its branch leaves the line, that branch's first joint, and the joints and length so far.
  const ways: ({ fork: number; first?: number; depth: number; length: number } | undefined)[] = [];
  const reaches = [0];
  for (const [fork, joint] of line.entries()) {
    ways[joint] = { fork, depth: 0, length: 0 };
    if (fork > 0) reaches.push(reaches[fork - 1]! + apart(pointAt(fork), pointAt(fork - 1)));
  }
  const named = line.findIndex((joint) => GIRDLE_NAME.test(joints[joint]!.name));
  let torso = named > 0 ? { steps: named, isGirdle: true } : { steps: line.length, isGirdle: false };
  for (const [joint, { parent }] of joints.entries()) {
    const above = ways[parent];
    if (!above || ways[joint]) continue;
    const { fork, first = joint } = above;
    const [depth, length] = [above.depth + 1, above.length + apart(positions[joint]!, positions[parent]!)];
    ways[joint] = { fork, first, depth, length };
    if (fork < 3 || depth !== fork || !(Math.abs(length / reaches[fork]! - 1) < 0.1)) continue;
    // One that ends in the same place is a chain of controls for this same limb.
    if (apart(positions[joint]!, pointAt(0)) < 0.05 * length) continue;
    const isGirdle = isClavicle(pointAt(fork - 1), positions[first]!, pointAt(0));
    const steps = isGirdle ? fork - 1 : fork;
    if (steps < torso.steps) torso = { steps, isGirdle };
  }
  return torso;
}

/**
 * Tries every way to read the joints as two straight bones. The likeliest has bones of about one length, leaves out no
 * more than a clavicle, and has its twist joints in the usual places. That also tells a straight arm's elbow.
 */
export function findLimb(rig: Rig, search: LimbSearch): LimbSteps {
  const { line, positions } = search;
  const pointAt = (step: number) => positions[line[step]!]!;
  const isTwist = (step: number) => TWIST_NAME.test(rig.joints[line[step]!]!.name);
  const nearest = { middle: search.middle ?? 1, upper: search.upper ?? (search.middle ?? 1) + 1 };
  const torso = findTorso(rig, search);
  const top = search.upper ?? Math.max(nearest.upper, Math.min(torso.steps - 1, MOST_JOINTS));
  const size = Math.max(...line.slice(0, top + 1).map((_, step) => apart(pointAt(step), pointAt(0))));
  const sharesPlace = (step: number) => step > 0 && apart(pointAt(step), pointAt(step - 1)) <= 1e-3 * size;
  const isNamed = (step: number) => step === search.middle || step === search.upper;
  // Of several joints in one place, the lowest stands for all.
  const steps = [...line.keys()].filter(
    (step) => isNamed(step) || (step <= Math.min(top, MOST_JOINTS) && !sharesPlace(step)),
  );

  const readings = steps.flatMap((upper, last) =>
    steps.slice(1, last).flatMap((middle, index) => {
      if (middle !== (search.middle ?? middle) || upper !== (search.upper ?? upper)) return [];
      const shape = measureLimb(steps.slice(0, last + 1).map(pointAt), index + 1);
      const isPossible = last === 2 || search.upper !== undefined || (shape.kink <= MOST_KINK && !isTorso(shape));
      // A named middle joint vouches for the bone below it.
      const isVouchedFor = search.middle !== undefined && shape.upper.kink <= MOST_KINK && !isTorso(shape);
      return isPossible || isVouchedFor ? [{ middle, upper, shape }] : [];
    }),
  );
  const longest = Math.max(...readings.map(({ shape }) => shape.length));
  const expectedLength = torso.isGirdle ? longest : longest / WITH_GIRDLE;
  let [{ middle, upper }, least] = [nearest, Infinity];
  for (const each of readings) {
    const cost = oddness(each.shape, expectedLength) + 3 * [each.middle, each.upper].filter(isTwist).length;
    if (cost < least) [{ middle, upper }, least] = [each, cost];
  }

  // A twist joint may sit on the joint that it twists about, which is the one to turn.
  let stacked = 0;
  for (; !isNamed(middle) && middle + 1 < upper && sharesPlace(middle + 1); stacked++) middle++;
  while (upper < top && sharesPlace(upper + 1) && (stacked-- > 0 || isTwist(upper))) upper++;
  return { middle, upper };
}

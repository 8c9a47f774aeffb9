// Fits a capsule to the part of the surface that a bone carries.
import { cross, dot, minus, plus, times, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import { chainFrom } from "../body/figure.ts";
import { best, centreOf, distance, mean, quantile } from "../body/measure.ts";
import { sum } from "../body/rest-pose.ts";
import { type Bone, isTrunk } from "./bones.ts";
import { type Patch, pointsOf, trimmed } from "./skin.ts";
import { FORWARD, LEFT, type Subject, UP } from "./subject.ts";

/** In the space of the standing character. */
export interface Capsule {
  readonly from: Vector3;
  readonly to: Vector3;
  readonly radius: number;
}

/** Fewer points than this say nothing of a shape. */
const FEWEST_POINTS = 12;
/** The share of the points that may stick out on each side. */
const OVERHANG = 0.02;
/** The share at each end of a head, where ears and horns are. */
const EARS = 0.06;
/** A point that is this many times as far out as most is a strand of hair, a horn or a strap. */
const OUTLIER = 1.8;
/** Flesh reaches past a bone's ends by at most so many times its thickness. */
const END_MARGIN = 1.4;
/** As a share of the character's size. A thinner body would pass through the floor in one step. */
const THINNEST = 0.014;
/** As shares of a capsule's radius: a shorter one is round, and one that is so wide does not roll. */
const ROUND = 0.6;
const STEADY = 0.35;
const DIRECTIONS = 6;

export function volumeOf({ from, to, radius }: Capsule): number {
  return Math.PI * radius ** 2 * (distance(from, to) + (4 / 3) * radius);
}

function extentOf(points: readonly Vector3[], direction: Vector3, overhang = OVERHANG) {
  const heights = points.map((point) => dot(point, direction));
  const [low, high] = [quantile(heights, overhang), quantile(heights, 1 - overhang)];
  return { middle: (low + high) / 2, half: (high - low) / 2 };
}

/** Two directions at right angles to an axis and to each other. The first is as near to the left as can be. */
export function across(axis: Vector3): [Vector3, Vector3] {
  const second = unit(cross(axis, Math.abs(dot(axis, LEFT)) < 0.9 ? LEFT : FORWARD));
  return [cross(second, axis), second];
}

/** From the bone's joint to its far end. A last bone runs through its flesh, or along the joints below it. */
export function spanOf(subject: Subject, bone: Bone, points: readonly Vector3[]): Vector3 {
  const { at, figure, size } = subject;
  const start = at[bone.joint]!;
  if (bone.end !== undefined) return minus(at[bone.end]!, start);
  const before = bone.parent ? minus(start, at[bone.parent.joint]!) : times(UP, 0.2 * size);
  const guesses = [
    points.length >= FEWEST_POINTS ? times(minus(centreOf(points), start), 2) : undefined,
    minus(at[chainFrom(figure, bone.joint).at(-1)!]!, start),
    bone.role === "foot" ? times(FORWARD, 0.1 * size) : undefined,
    times(unit(before), Math.min(Math.hypot(...before), 0.12 * size)),
  ];
  return guesses.find((guess) => guess && Math.hypot(...guess) > 0.02 * size) ?? times(UP, 0.1 * size);
}

/** Without what hangs past the bone's ends, as a cape or a skirt does, and without what sticks far out. */
function withoutStrays({ at, isBiped }: Subject, bone: Bone, span: Vector3, patches: readonly Patch[]): Vector3[] {
  const all = pointsOf(patches);
  // A trunk's own skin shows how thick it is, whatever hangs from it.
  const own = pointsOf(patches.filter(({ joint, isRigid }) => joint === bone.joint && !isRigid));
  const isDressed = isBiped && isTrunk(bone);
  const core = isDressed && own.length > Math.max(FEWEST_POINTS, 0.15 * all.length) ? own : all;
  const [start, length, axis, centre] = [at[bone.joint]!, Math.hypot(...span), unit(span), centreOf(core)];
  const offsetOf = (point: Vector3) =>
    bone.role === "head" ? distance(point, centre) : Math.hypot(...cross(minus(point, centre), axis));
  const usual = quantile(core.map(offsetOf), 0.6);
  const [first, last] = [-END_MARGIN * usual, length + END_MARGIN * usual];
  const isBeside = (along: number) =>
    (bone.end === undefined && bone.role !== "head") || (along > first && along < last);
  const isKept = (point: Vector3) => offsetOf(point) <= OUTLIER * usual && isBeside(dot(minus(point, start), axis));
  const kept = isDressed ? pointsOf(patches.map((patch) => trimmed(patch, bone.joint, isKept))) : [];
  return kept.length >= FEWEST_POINTS ? kept : all.filter(isKept);
}

/** The capsule along an axis that reaches as far as the points do, on average over the directions around it. */
function capsuleAlong(axis: Vector3, points: readonly Vector3[], endOverhang: number): Capsule {
  const [first, second] = across(axis);
  const extents = Array.from({ length: DIRECTIONS }, (_, step) => {
    const angle = (Math.PI * step) / DIRECTIONS;
    const direction = plus(times(first, Math.cos(angle)), times(second, Math.sin(angle)));
    return { direction, ...extentOf(points, direction) };
  });
  const lengthwise = extentOf(points, axis, endOverhang);
  const offset = times(sum(extents.map(({ direction, middle }) => times(direction, middle))), 2 / DIRECTIONS);
  const radius = mean(extents.map(({ half }) => half));
  const half = Math.max(0, lengthwise.half - radius);
  const endAt = (way: number) => plus(offset, times(axis, lengthwise.middle + way * half));
  return { from: endAt(-1), to: endAt(1), radius };
}

/** The direction in which points spread most, by power iteration from a guess. */
function longestAxis(points: readonly Vector3[], guess: Vector3): Vector3 {
  const centre = centreOf(points);
  const offsets = points.map((point) => minus(point, centre));
  let axis = guess;
  for (let step = 0; step < 8; step++) axis = unit(sum(offsets.map((offset) => times(offset, dot(offset, axis)))));
  return Math.hypot(...axis) > 0 ? axis : guess;
}

/** A limb's capsule lies along its bone. A trunk's may lie across it, which also keeps a fallen body from rolling. */
function axisOf(bone: Bone, span: Vector3, points: readonly Vector3[]): Vector3 {
  const axis = unit(span);
  if (bone.role === "head") return best([LEFT, UP, FORWARD, axis], (each) => extentOf(points, each, EARS).half)!;
  if (isTrunk(bone)) return best([axis, ...across(axis)], (each) => extentOf(points, each).half)!;
  return bone.end === undefined ? longestAxis(points, axis) : axis;
}

/** With no skin to go by, a body has a person's proportions. */
function capsuleOfBone({ at, size, isBiped }: Subject, bone: Bone, span: Vector3): Capsule {
  const [start, length, axis] = [at[bone.joint]!, Math.hypot(...span), unit(span)];
  const middle = plus(start, times(span, 0.5));
  if (isTrunk(bone) && isBiped) {
    const half = times(across(axis)[0], 0.035 * size);
    return { from: minus(middle, half), to: plus(middle, half), radius: 0.065 * size };
  }
  const slender = Math.min(0.04 * size, Math.max(THINNEST * size, 0.16 * length));
  const radius = bone.side || bone.role === "link" ? slender : (isTrunk(bone) ? 0.08 : 0.055) * size;
  const half = times(axis, Math.max(0, length / 2 - radius / 2));
  return { from: minus(middle, half), to: plus(middle, half), radius };
}

/** A big, round head or belly would roll on for seconds. Drawn out a little from side to side, it settles. */
function steadied(capsule: Capsule): Capsule {
  const { from, to, radius } = capsule;
  const length = distance(from, to);
  if (length > ROUND * radius || Math.abs(dot(minus(to, from), LEFT)) > STEADY * radius) return capsule;
  const [middle, half] = [centreOf([from, to]), times(LEFT, (STEADY * radius) / 2)];
  return { from: minus(middle, half), to: plus(middle, half), radius: radius + length / 8 };
}

export function fitCapsule(subject: Subject, bone: Bone, span: Vector3, patches: readonly Patch[]): Capsule {
  const points = withoutStrays(subject, bone, span, patches);
  if (points.length < FEWEST_POINTS) return capsuleOfBone(subject, bone, span);
  const capsule = capsuleAlong(axisOf(bone, span, points), points, bone.role === "head" ? OVERHANG : OVERHANG / 3);
  // A person comes to lie on the back or the belly, so a trunk's depth counts for more than its other sizes.
  const depth = subject.isBiped && isTrunk(bone) ? extentOf(points, FORWARD).half : Infinity;
  const radius = Math.min(capsule.radius, (capsule.radius + 2 * depth) / 3);
  const fitted = { ...capsule, radius: Math.max(radius, THINNEST * subject.size) };
  return subject.isBiped && (isTrunk(bone) || bone.role === "head") ? steadied(fitted) : fitted;
}

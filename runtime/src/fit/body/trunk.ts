// Finds the root, hips, spine, neck and head between a figure's limbs.
import { isConstant } from "../../pose/curve.ts";
import { dot, minus, plus, unit } from "../../rig/math.ts";
import type { Vector3 } from "../../rig/rig.ts";
import type { Figure } from "./figure.ts";
import { commonAncestor, lineage, subtrees } from "./hierarchy.ts";
import { best, centreOf, distance } from "./measure.ts";
import type { Landmarks, Parts } from "./parts.ts";
import type { Posture } from "./posture.ts";

const HIPS = /^(hips?|pelvis)$/;
const ROOT = /^(root|rootjoint|rootbone|rootmotion|reference|trajectory)$/;

/** The places that the trunk runs between. Either pair of limbs may be missing. */
interface Frame {
  readonly figure: Figure;
  /** The joints that belong to neither side. */
  readonly middle: readonly number[];
  readonly thighs: readonly number[];
  readonly arms: readonly number[];
  /** From the hips toward the head. */
  readonly onward: Vector3;
}

function isNamed({ labels }: Figure, pattern: RegExp) {
  return (joint: number) => !labels[joint]!.side && !labels[joint]!.isHelper && pattern.test(labels[joint]!.letters);
}

function between({ at }: Figure, joints: readonly number[]): Vector3 {
  return centreOf(joints.map((joint) => at[joint]!));
}

/** Of a line of joints from the shoulders outward: the first that branches, or else the last with some bulk. */
function headAmong({ at, flesh, children, labels, rig }: Figure, line: readonly number[]): number | undefined {
  const boneTo = (joint: number) => distance(at[joint]!, at[rig.joints[joint]!.parent] ?? at[joint]!);
  const [before, last] = [line.at(-2), line.at(-1)];
  const isTurned = rig.animations.some(({ tracks }) =>
    tracks.some((track) => track.target === last && track.channel === "rotation" && !isConstant(track)),
  );
  const isEndMark =
    before !== undefined &&
    children[last!]!.length === 0 &&
    (labels[last!]!.isEnd || (!isTurned && boneTo(last!) > 1.3 * boneTo(before)));
  const tip = flesh[last ?? -1]?.tip;
  const overhang = isEndMark && tip ? dot(minus(tip, at[last!]!), unit(minus(at[last!]!, at[before]!))) : 0;
  const joints = isEndMark && overhang < 0.5 * boneTo(last!) ? line.slice(0, -1) : line;
  const volumeOf = (joint: number) => flesh[joint]?.volume ?? 0;
  const bulk = Math.max(...joints.slice(-3).map(volumeOf));
  const isBulky = (joint: number) => volumeOf(joint) >= 0.25 * bulk;
  return (
    joints.find((joint) => children[joint]!.length > 1 && volumeOf(joint) >= 0.05 * bulk) ?? joints.findLast(isBulky)
  );
}

function findHead({ figure, middle, thighs, arms, onward }: Frame): number | undefined {
  const { rig, at, flesh, deforms, size } = figure;
  const limbs = arms.length > 0 ? arms : thighs;
  const past = (point: Vector3) => dot(minus(point, between(figure, limbs)), onward);
  const carriers = new Set([...arms, ...thighs].flatMap((joint) => lineage(rig, joint)));
  const named = middle
    .filter(isNamed(figure, /^head$/))
    .find((joint) => limbs.length === 0 || past(at[joint]!) > -0.1 * size);
  if (limbs.length === 0) return named;
  const ahead = middle.filter((joint) => deforms[joint] && !carriers.has(joint));
  const end = best(ahead, (joint) => past(flesh[joint]?.centre ?? at[joint]!));
  const line = lineage(rig, end).filter(
    (joint) => !carriers.has(joint) && past(flesh[joint]?.centre ?? at[joint]!) > 0,
  );
  const found = headAmong(figure, line);
  const isRelated = (joint: number) =>
    found === undefined || line.includes(joint) || (deforms[joint] && !carriers.has(joint));
  return named !== undefined && isRelated(named) ? named : found;
}

/** The hips, and the joint at the top of the spine that rises from them. */
function findHips({ figure, middle, thighs, arms }: Frame, head: number | undefined, up: Vector3, floor: number) {
  const { rig, at, deforms, flesh, size } = figure;
  if (thighs.length === 0) {
    const named = middle.find(isNamed(figure, HIPS));
    return {
      hips: named ?? (arms.length > 0 ? lineage(rig, head).find((joint) => flesh[joint]) : undefined),
      top: head,
    };
  }
  const seat = between(figure, thighs);
  const away = (joint: number) => distance(at[joint]!, seat);
  const isRaised = (joint: number) => dot(at[joint]!, up) - floor > 0.4 * (dot(seat, up) - floor);
  const fork = commonAncestor(rig, [...thighs, head]);
  const carried = subtrees(rig, [fork]);
  const above = new Set(lineage(rig, fork));
  const bones = middle.filter((joint) => deforms[joint] && isRaised(joint));
  const hasOtherSpine = bones.some(
    (joint) => flesh[joint] && !carried[joint] && !above.has(joint) && away(joint) < 0.15 * size,
  );
  if (fork !== undefined && isRaised(fork) && (deforms[fork] || !hasOtherSpine)) {
    // A Biped's thighs hang from its spine, above the pelvis.
    const line = lineage(rig, fork).filter(isRaised);
    const nearest = line.find((joint) => deforms[joint] && away(joint) < away(fork) - 0.01 * size);
    return { hips: line.find(isNamed(figure, HIPS)) ?? nearest ?? fork, top: head };
  }
  // The limbs hang from the root or from controls, so the spine is a chain of its own.
  const isOnSpine = subtrees(
    rig,
    bones.filter((joint) => away(joint) < away(best(bones, (each) => -away(each))!) + 0.05 * size),
  );
  const chest = between(figure, arms.length > 0 ? arms : thighs);
  const top =
    head !== undefined && isOnSpine[head]
      ? head
      : best(
          bones.filter((joint) => isOnSpine[joint]),
          (joint) => -distance(at[joint]!, chest),
        );
  return { hips: lineage(rig, top).find((joint) => deforms[joint] && isRaised(joint)) ?? fork, top };
}

/** The joint that moves the whole body over the floor. */
function findRoot(
  figure: Figure,
  parts: readonly (number | undefined)[],
  hips: number | undefined,
  isLow: (joint: number) => boolean,
) {
  const { rig } = figure;
  const whole = commonAncestor(rig, parts);
  const line = lineage(rig, whole).filter((joint) => joint !== hips);
  const skinned = new Set(rig.skins.flatMap(({ joints }) => joints));
  const isJoint = (joint: number) => (skinned.size > 0 ? skinned.has(joint) : rig.joints[joint]!.parent >= 0);
  const named = line.findLast(isNamed(figure, ROOT));
  if (hips === undefined) return named;
  return named ?? line.findLast((joint) => isJoint(joint) && isLow(joint)) ?? (whole === hips ? undefined : whole);
}

export function findTrunk(
  { figure, symmetry: { middle }, standing: { up, legs, isErect } }: Posture,
  forward: Vector3,
  landmarks: Landmarks,
): Omit<Parts, "left" | "right" | "legs"> {
  const { rig, at, size } = figure;
  const { left, right } = landmarks;
  const both = (part: "upperArm" | "upperLeg" | "foot") =>
    [left[part], right[part]].filter((joint) => joint !== undefined);
  const [thighs, arms] = [both("upperLeg"), both("upperArm")];
  const onward = (isErect && legs.length === 1) || legs.length === 0 ? up : unit(plus(plus(forward, forward), up));
  const frame = { figure, middle, thighs, arms, onward };
  const floor = legs[0]?.low ?? 0;
  const head = landmarks.head ?? findHead(frame);
  const { hips, top } =
    landmarks.hips === undefined ? findHips(frame, head, up, floor) : { hips: landmarks.hips, top: head };

  const chest = commonAncestor(rig, [...arms, top]);
  const line = lineage(rig, top ?? chest);
  const belowHips = hips !== undefined && line.includes(hips) ? line.slice(line.indexOf(hips) + 1) : [];
  // A Biped has a pelvis under its hips, which carries the legs and is no part of the spine.
  const carriesLegs = new Set(lineage(rig, commonAncestor(rig, thighs)));
  const isPelvis = (joint: number) => carriesLegs.has(joint) && distance(at[joint]!, at[hips!]!) < 0.01 * size;
  const trunk = belowHips.filter((joint) => joint !== head && !isPelvis(joint));
  const past = (joint: number) => dot(minus(at[joint]!, between(figure, arms)), onward);
  const chestAt = trunk.indexOf(chest ?? -1);
  const isNeck = (joint: number, index: number) => {
    if (arms.length === 0) return isNamed(figure, /^neck$/)(joint);
    if (chestAt < 0) return past(joint) > -0.02 * size;
    // A Biped's collarbones hang from its neck.
    return (
      index > chestAt ||
      (index === chestAt &&
        index > 0 &&
        (isNamed(figure, /^neck$/)(joint) || (index === trunk.length - 1 && past(joint) > 0.02 * size)))
    );
  };
  const neckAt = trunk.findIndex(isNeck);
  const spine = neckAt < 0 ? trunk : trunk.slice(0, neckAt);
  const ownNeck =
    top === head
      ? trunk.slice(spine.length)
      : lineage(rig, head)
          .slice(0, -1)
          .filter((joint) => figure.deforms[joint] && past(joint) > -0.02 * size);
  const parts = [
    hips ?? middle.find((joint) => figure.flesh[joint]) ?? middle.at(-1),
    head,
    ...thighs,
    ...arms,
    ...both("foot"),
  ];
  const heightOf = (joint: number) => dot(at[joint]!, up) - floor;
  const isLow = (joint: number) => !figure.flesh[joint] && heightOf(joint) < 0.3 * heightOf(hips ?? joint);
  const root = findRoot(figure, parts, hips, isLow);
  return { root, hips, head, spine, neck: ownNeck };
}

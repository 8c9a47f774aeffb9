import { conjugate, dot, minus, rotate, unit } from "../../math.ts";
import { lengthOf } from "../../measures.ts";
import type { Vector3 } from "../../rig.ts";
import type { Anatomy } from "./anatomy.ts";
import { cheapest, nearestOnBone } from "./pose.ts";
import type { RestPose, Retargeting } from "./rest-poses.ts";

/** An arm or a leg, as two bones. Any other joints on the way are part of one or the other. */
export interface Limb {
  readonly isLeg: boolean;
  readonly top: number;
  /** The elbow or knee. */
  readonly middle: number;
  /** The wrist or ankle, unless one of the rigs has none. */
  readonly end: number | undefined;
}

/** The two skeletons at rest, and how their joints are matched and joined. */
export interface Pairing {
  readonly own: RestPose;
  readonly source: RestPose;
  readonly sources: readonly number[];
  readonly anatomy: Anatomy;
}

/** How far off a bone's axis a joint can lie and still be part of it, as a share of the bone's length. */
export const ON_BONE = 0.15;
/** An upper arm's or thigh's usual length, as a multiple of the bone below. */
const UPPER_TO_LOWER = 1.1;
/** The cosine of the most that a standing body bends an elbow or knee. */
const MOST_REST_BEND = 0.2;

/** The distance between two joints on the character and on the source. */
export function distances({ own, source, sources }: Pairing, from: number, to: number): [number, number] {
  return [lengthOf(own.between(from, to)), lengthOf(source.between(sources[from]!, sources[to]!))];
}

/** Which way a joint's bone points at rest, when no matched joint ends it. `above` starts the bone before. */
export function lastBone(rest: RestPose, above: number, joint: number): Vector3 {
  const before = unit(rest.between(above, joint));
  const continues = (bone: Vector3) => dot(unit(bone), before) > MOST_REST_BEND;
  const toChildren = rest.childrenOf(joint).map((child) => rest.between(joint, child));
  const longest = cheapest(toChildren.filter(continues), (bone) => -lengthOf(bone));
  if (longest) return unit(longest);
  // Most rigs run every bone along the same axis of its joint.
  const axis = rotate(conjugate(rest.joints[above]!.r), before);
  const alongAxis = rotate(rest.joints[joint]!.r, axis);
  return Math.max(...axis.map(Math.abs)) > 0.995 && continues(alongAxis) ? alongAxis : before;
}

/** The joints from a limb's top to where it ends or spreads into fingers. */
function mainLine({ own, anatomy }: Pairing, top: number): number[] {
  const at = (joint: number) => own.joints[joint]!.t;
  const line = [top];
  for (const joint of line) {
    const children = anatomy.children[joint]!;
    const reach = (child: number) =>
      Math.max(...anatomy.branch(child).map((each) => lengthOf(own.between(joint, each))));
    const next = cheapest(children, (child) => -reach(child));
    if (next === undefined) break;
    const isBeside = (child: number) =>
      nearestOnBone(at(child), at(joint), at(next)).distance > ON_BONE * lengthOf(minus(at(next), at(joint)));
    if (line.length < 3 || !children.some(isBeside)) line.push(next);
  }
  return line;
}

/** Splits a line of joints into the two bones that are most like a limb's: about equal, and long. */
function limbOf(pairing: Pairing, line: readonly number[], isLeg: boolean, foot?: number): Limb[] {
  const top = line[0]!;
  if (line.length < 3) return line.slice(1).map((middle) => ({ isLeg, top, middle, end: undefined }));
  const splits = line.flatMap((end, at) =>
    foot === undefined || end === foot ? line.slice(1, at).map((middle) => ({ isLeg, top, middle, end })) : [],
  );
  const best = cheapest(splits, ({ middle, end }) => {
    const [uppers, lowers] = [distances(pairing, top, middle), distances(pairing, middle, end)];
    const [ours, theirs] = uppers.map(
      (upper, side) =>
        Math.abs(Math.log(upper / lowers[side]! / UPPER_TO_LOWER)) - 0.3 * Math.log(upper + lowers[side]!),
    );
    return ours! + theirs!;
  });
  return best ? [best] : [];
}

/** The arms and legs that both skeletons have. */
export function findLimbs(pairing: Pairing, { hips, limbs, feet }: Retargeting): Limb[] {
  const { own, sources, anatomy } = pairing;
  const legLines = feet
    .filter((foot) => sources[foot]! >= 0)
    .map((foot) => {
      const line = anatomy.line(foot);
      const top = line.findIndex((joint) => limbs.includes(joint));
      const fork = line.findIndex((joint, at) => at > 0 && (joint === hips || anatomy.children[joint]!.length > 1));
      return line.slice(0, top >= 0 ? top + 1 : Math.max(1, fork)).toReversed();
    });
  const others = limbs
    .filter((top) => sources[top]! >= 0 && !legLines.some((line) => line.includes(top)))
    .map((top) => mainLine(pairing, top));
  const isFootlessLeg = ([top, ...below]: readonly number[]) =>
    below.length === 1 &&
    unit(own.between(top!, below[0]!))[1] < -0.7 &&
    hips >= 0 &&
    own.between(hips, top!)[1] < 0.5 * lengthOf(own.between(top!, below[0]!));
  return [
    ...legLines.flatMap((line) => limbOf(pairing, line, true, line.at(-1))),
    ...others.flatMap((line) => limbOf(pairing, line, isFootlessLeg(line))),
  ];
}

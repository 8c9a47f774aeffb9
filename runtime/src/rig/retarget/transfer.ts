import { conjugate, minus, multiply, NO_ROTATION, plus, rotate, times } from "../math.ts";
import { swing } from "../swing.ts";
import { remembered } from "../remembered.ts";
import type { Quaternion, Rig, Transform, Vector3 } from "../rig.ts";
import { borrowStance, restTurns, sizeRatio } from "./alignment.ts";
import { Anatomy } from "./anatomy.ts";
import { distances, findLimbs, type Limb, type Pairing } from "./limbs.ts";
import { boneOf, carried, type Frame, lengthOf, type Pose } from "./pose.ts";
import { RestPose, type Retargeting } from "./rest-poses.ts";
import { standingPair } from "./standing-pair.ts";

/** Bones are alike if their lengths differ, in proportion, by no more than this share. */
const ALIKE = 0.01;

/** Carries poses in model space from one skeleton to another, by their joints' rotations. */
export class Transfer implements Pairing {
  readonly own: RestPose;
  readonly source: RestPose;
  readonly sources: readonly number[];
  readonly anatomy: Anatomy;
  readonly limbs: readonly Limb[];
  /** The character's size as a multiple of the source's. */
  readonly ratio: number;
  /** Each skeleton in its own rest pose. */
  readonly rest: Frame;
  /** Joints that also take any movement of the source's away from its parent. The others keep their bones' lengths. */
  readonly sliding: ReadonlySet<number>;
  private readonly restTurns: readonly Quaternion[];
  /** Per matched joint, what undoes the source's rest rotation, and the way to it from its parent in both rest poses. */
  private readonly unturns: Quaternion[] = [];
  private readonly bones: Record<"own" | "source", Vector3>[] = [];
  /** By a limb's joint, the next, where the source does not hang the one from the other and so may stretch the bone. */
  private readonly aims = new Map<number, number>();

  constructor(character: Rig, rig: Rig, sources: readonly number[], retargeting: Retargeting) {
    this.own = new RestPose(character, retargeting.upright);
    this.source = new RestPose(rig, retargeting.sourceUpright);
    this.sources = sources;
    this.anatomy = new Anatomy(this.own, rig, sources, retargeting);
    if (retargeting.sameAxes) this.source = borrowStance(this, retargeting);
    this.limbs = findLimbs(this, retargeting);
    this.ratio = sizeRatio(this, this.limbs, retargeting.hips);
    this.restTurns = restTurns(this, this.limbs, retargeting);
    for (const joint of this.anatomy.order) this.unturns[joint] = conjugate(this.source.joints[sources[joint]!]!.r);
    const own = { turns: sources.map(() => NO_ROTATION), positions: this.own.joints.map(({ t }) => t) };
    this.rest = { time: 0, own, source: this.sourcePose(this.source.joints) };
    for (const joint of this.anatomy.order) {
      const parent = this.anatomy.parents[joint]!;
      const boneIn = (pose: Pose) => (parent < 0 ? pose.positions[joint]! : boneOf(pose, parent, joint));
      this.bones[joint] = { own: boneIn(own), source: boneIn(this.rest.source) };
    }
    this.sliding = new Set([...this.anatomy.guessed, ...this.sharedSockets()]);
    for (const { middle, end } of this.limbs) {
      if (end === undefined || this.anatomy.parents[end] !== middle) continue;
      if (![...this.source.ancestors(sources[end]!)].includes(sources[middle]!)) this.aims.set(middle, end);
    }
  }

  /** `original` is the source's joints in model space. */
  frame(time: number, original: readonly Transform[]): Frame {
    const source = this.sourcePose(original);
    const own = this.emptyPose();
    for (const joint of this.anatomy.order) {
      const turn = this.turnOf(source, joint);
      const restTurn = this.restTurns[joint]!;
      own.turns[joint] = restTurn === NO_ROTATION ? turn : multiply(turn, restTurn);
      own.positions[joint] = this.positionOf(own, source, joint);
    }
    return { time, own, source };
  }

  /** The tops of legs that are built as the source's are. Animators slide these to lengthen a short leg's step. */
  private sharedSockets(): number[] {
    const isAlike = (from: number, to: number) => {
      const [ours, theirs] = distances(this, from, to);
      return Math.abs(ours - this.ratio * theirs) <= ALIKE * ours;
    };
    return this.limbs.flatMap(({ isLeg, top, middle, end }) => {
      const parent = this.anatomy.parents[top]!;
      if (!isLeg || parent < 0 || end === undefined) return [];
      const isChild = this.source.rig.joints[this.sources[top]!]!.parent === this.sources[parent];
      return isChild && isAlike(parent, top) && isAlike(top, middle) && isAlike(middle, end) ? [top] : [];
    });
  }

  /** At its full length from the start, since growing the lists would cost more than filling them. */
  private emptyPose(): Pose {
    const { length } = this.sources;
    return { turns: Array<Quaternion>(length), positions: Array<Vector3>(length) };
  }

  private sourcePose(original: readonly Transform[]): Pose {
    const pose = this.emptyPose();
    for (const joint of this.anatomy.order) {
      const from = this.sources[joint]!;
      pose.turns[joint] = multiply(original[from]!.r, this.unturns[joint]!);
      pose.positions[joint] = original[from]!.t;
    }
    return pose;
  }

  private turnOf(source: Pose, joint: number): Quaternion {
    const turn = source.turns[joint]!;
    const next = this.aims.get(joint);
    if (next === undefined) return turn;
    const bone = boneOf(source, joint, next);
    return lengthOf(bone) > 0 ? multiply(swing(rotate(turn, boneOf(this.rest.source, joint, next)), bone), turn) : turn;
  }

  private positionOf(own: Pose, source: Pose, joint: number): Vector3 {
    const parent = this.anatomy.parents[joint]!;
    const bone = this.bones[joint]!;
    const position = parent < 0 ? bone.own : carried(own, parent, bone.own);
    if (parent >= 0 && !this.sliding.has(joint)) return position;
    const slide = minus(source.positions[joint]!, parent < 0 ? bone.source : carried(source, parent, bone.source));
    return plus(position, times(slide, this.ratio));
  }
}

/** By source and then by character, so that neither keeps the other alive. */
const transfers = /* @__PURE__ */ new WeakMap<Rig, ReturnType<typeof remembered<Transfer>>>();

/** The transfer between two rigs' standing poses, which all clips with these settings share. */
export function transferBetween(
  character: Rig,
  rig: Rig,
  sources: readonly number[],
  retargeting: Retargeting,
): Transfer {
  if (!transfers.has(rig)) transfers.set(rig, remembered());
  return transfers.get(rig)!(character, [sources, retargeting], () => {
    const { own, source } = standingPair(character, rig, sources, retargeting);
    return new Transfer(own.rig, source.rig, sources, retargeting);
  });
}

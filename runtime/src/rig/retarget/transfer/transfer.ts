import {
  type Column,
  columnOf,
  minusAll,
  multiplyAll,
  plusAll,
  type TransformColumns,
  transformColumns,
  vectorAt,
} from "../../columns.ts";
import { conjugate, multiply, NO_ROTATION, rotate } from "../../math.ts";
import { lengthOf } from "../../measures.ts";
import { swing } from "../../swing.ts";
import { remembered } from "../../remembered.ts";
import type { Quaternion, Rig, Vector3 } from "../../rig.ts";
import { borrowStance, restTurns, sizeRatio } from "./alignment.ts";
import { Anatomy } from "./anatomy.ts";
import { filled, quaternionAt } from "./columns.ts";
import { distances, findLimbs, type Limb, type Pairing } from "./limbs.ts";
import { boneOf, carried, type Frames, type Poses } from "./pose.ts";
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
  readonly rest: Frames;
  /** The source in its rest pose, and the character posed like it. */
  readonly standing: Frames;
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
    const own = {
      turns: sources.map(() => columnOf(NO_ROTATION)),
      positions: this.own.joints.map(({ t }) => columnOf(t)),
    };
    const atRest = (joint: number) => transformColumns(this.source.joints[joint]!);
    this.rest = { times: new Float32Array(1), own, source: this.sourcePoses(1, atRest) };
    for (const joint of this.anatomy.order) {
      const parent = this.anatomy.parents[joint]!;
      const boneIn = (poses: Poses) => vectorAt(parent < 0 ? poses.positions[joint]! : boneOf(poses, parent, joint), 0);
      this.bones[joint] = { own: boneIn(own), source: boneIn(this.rest.source) };
    }
    this.sliding = new Set([...this.anatomy.guessed, ...this.sharedSockets()]);
    for (const { middle, end } of this.limbs) {
      if (end === undefined || this.anatomy.parents[end] !== middle) continue;
      if (!this.source.ancestors(sources[end]!).includes(sources[middle]!)) this.aims.set(middle, end);
    }
    this.standing = this.frames(this.rest.times, atRest);
  }

  /** `original` gives a joint of the source in model space. */
  frames(times: Float32Array, original: (joint: number) => TransformColumns): Frames {
    const source = this.sourcePoses(times.length, original);
    const own: Poses = { turns: [], positions: [] };
    for (const joint of this.anatomy.order) {
      own.turns[joint] = multiplyAll(this.turnsOf(source, joint), columnOf(this.restTurns[joint]!));
      own.positions[joint] = this.positionsOf(own, source, joint);
    }
    return { times, own, source };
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

  private sourcePoses(keys: number, original: (joint: number) => TransformColumns): Poses {
    const poses: Poses = { turns: [], positions: [] };
    const taken = new Set<Column>();
    for (const joint of this.anatomy.order) {
      const { r, t } = original(this.sources[joint]!);
      poses.turns[joint] = multiplyAll(r, columnOf(this.unturns[joint]!), new Float64Array(4 * keys));
      poses.positions[joint] = filled(taken.has(t) ? t.slice() : t, 3 * keys);
      taken.add(t);
    }
    return poses;
  }

  private turnsOf(source: Poses, joint: number): Column {
    const next = this.aims.get(joint);
    if (next === undefined) return source.turns[joint]!;
    const turns = source.turns[joint]!.slice();
    const [bones, resting] = [boneOf(source, joint, next), this.bones[next]!.source];
    for (let key = 0; 4 * key < turns.length; key++) {
      const [turn, bone] = [quaternionAt(turns, key), vectorAt(bones, key)];
      if (lengthOf(bone) > 0) turns.set(multiply(swing(rotate(turn, resting), bone), turn), 4 * key);
    }
    return turns;
  }

  private positionsOf(own: Poses, source: Poses, joint: number): Column {
    const parent = this.anatomy.parents[joint]!;
    const bone = this.bones[joint]!;
    const unslid = (poses: Poses, offset: Vector3) => (parent < 0 ? columnOf(offset) : carried(poses, parent, offset));
    if (parent >= 0 && !this.sliding.has(joint)) return unslid(own, bone.own);
    return plusAll(unslid(own, bone.own), minusAll(source.positions[joint]!, unslid(source, bone.source)), this.ratio);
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

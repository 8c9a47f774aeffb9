import { type Column, minusAll, partOf, plusAll, scaleAll, sumOf } from "../../columns.ts";
import { plus, times } from "../../math.ts";
import { clamp, lengthOf, ZERO } from "../../measures.ts";
import type { Vector3 } from "../../rig.ts";
import { ratioOf } from "../transfer/alignment.ts";
import { atLeast, fadeAll, linearAll, maxAll, mixAll } from "../transfer/columns.ts";
import { eased } from "./envelope.ts";
import { distances, lastBone, type Limb } from "../transfer/limbs.ts";
import { carried, cheapest, type Frames } from "../transfer/pose.ts";
import type { RestPose, Retargeting } from "../transfer/rest-poses.ts";
import type { Transfer } from "../transfer/transfer.ts";

type Side = "own" | "source";

/** A ball, carried by a joint, that stands for a part of each body where it meets the floor. */
export type Contact = { readonly joint: number } & Record<Side, { readonly offset: Vector3; readonly radius: number }>;

/** Per key, how much the body rests on each of these parts, from 0 to 1. The feet bear what is left. */
export type Support = Readonly<Record<"hands" | "knees" | "trunk", Column>>;

/** The least time in which the body's weight passes from one part to another. */
const SETTLE_SECONDS = 0.35;
/** A rig does not say how thick its flesh is. These radii are a person's, as shares of the height of the hips. */
const TRUNK_RADIUS = 0.12;
const LIMB_RADIUS = 0.06;
/** In the same unit, the clearances between which a part goes from resting on the floor to being free of it. */
const LIMB_TOUCH = [0.04, 0.16] as const;
const KNEE_TOUCH = [0.02, 0.09] as const;
const TRUNK_TOUCH = [0.08, 0.3] as const;
/** The farthest that the ball of a foot is from its ankle. A joint beyond that is a marker. */
const LONGEST_FOOT = 0.3;

export function centresOf(frames: Frames, side: Side, contact: Contact): Column {
  const { offset } = contact[side];
  return offset === ZERO ? frames[side].positions[contact.joint]! : carried(frames[side], contact.joint, offset);
}

/** Lowers each of some heights to that of a ball's underside, if this is lower. */
function lowerTo(heights: Column, centres: Column, radius: number): void {
  for (let key = 0; key < heights.length; key++) heights[key] = Math.min(heights[key]!, centres[3 * key + 1]! - radius);
}

/** What of each body can touch the floor, and how high the character must be to touch it as the source does. */
export class Floor {
  /** The height of the source's hips, or of its legs if they are taller. */
  readonly size: number;
  /** By ankle or wrist, the heel and toes, or the hand. */
  readonly extremities = new Map<number, readonly Contact[]>();
  readonly soles: readonly Contact[];
  private readonly hands: readonly Contact[];
  private readonly knees: readonly Contact[];
  private readonly trunk: readonly Contact[];
  private readonly levels: Record<Side, number>;
  private readonly transfer: Transfer;

  constructor(transfer: Transfer, { hips, feet }: Retargeting) {
    const { anatomy, limbs, rest } = transfer;
    this.transfer = transfer;
    const [legs, arms] = [limbs.filter(({ isLeg }) => isLeg), limbs.filter(({ isLeg }) => !isLeg)];
    const stumps = legs.filter(({ end }) => end === undefined);
    const body = anatomy.branch(hips);
    const ankles = feet.filter((foot) => body.includes(foot) && !stumps.some(({ middle }) => middle === foot));
    // Joints beyond the toes are often markers, far outside the foot.
    const footJoints = ankles.map((foot) => [
      foot,
      ...anatomy.children[foot]!.filter((toe) => !anatomy.guessed.has(toe)),
    ]);
    const heightOf = (side: Side, joint: number) => rest[side].positions[joint]![1]!;
    const levelOf = (side: Side) => {
      if (ankles.length === 0) return 0;
      const lowest = Math.min(...footJoints.flat().map((joint) => heightOf(side, joint)));
      return lowest < 0 || lowest > 0.5 * heightOf(side, hips) ? lowest : 0;
    };
    this.levels = { own: levelOf("own"), source: levelOf("source") };
    this.size =
      Math.max(...[hips, ...legs.map(({ top }) => top)].map((joint) => heightOf("source", joint))) - this.levels.source;

    const girth = this.girthRatio();
    const ball = (joint: number, share: number): Contact => ({
      joint,
      own: { offset: ZERO, radius: share * this.size * girth },
      source: { offset: ZERO, radius: share * this.size },
    });
    for (const joints of footJoints) {
      const soles = joints.map((joint) => this.sole(joint, () => [0, -1, 0]));
      this.extremities.set(joints[0]!, soles.length > 1 ? soles : [...soles, ...this.ballOf(soles[0]!)]);
    }
    this.soles = [...[...this.extremities.values()].flat(), ...stumps.map((leg) => this.tipOf(leg))];
    this.hands = arms.flatMap(({ end }) => (end === undefined ? [] : [ball(end, LIMB_RADIUS)]));
    for (const hand of this.hands) this.extremities.set(hand.joint, [hand]);
    const isClear = (contact: Contact) =>
      this.clearance(rest, "own", [contact])[0]! > 0 && this.touch(rest, [contact])[0] === 0;
    this.knees = legs.map(({ middle }) => ball(middle, LIMB_RADIUS)).filter(isClear);
    // A tail, or the head of an animal that grazes, touches the floor without bearing the body.
    const inLimb = new Set(limbs.flatMap(({ top }) => anatomy.branch(top)));
    const head =
      arms.length > 0 ? cheapest(body, (joint) => (inLimb.has(joint) ? Infinity : -heightOf("own", joint))) : hips;
    const trunk = new Set([head ?? hips, ...limbs.map(({ top }) => top)].flatMap((joint) => anatomy.line(joint)));
    this.trunk = [...trunk].map((joint) => ball(joint, TRUNK_RADIUS)).filter(isClear);
  }

  /** Per key, as all that follows: how far the lowest of some contacts is above the floor. */
  clearance(frames: Frames, side: Side, contacts: readonly Contact[]): Column {
    const lowest = new Float64Array(frames.times.length).fill(Infinity);
    for (const contact of contacts)
      lowerTo(lowest, centresOf(frames, side, contact), contact[side].radius + this.levels[side]);
    return lowest;
  }

  /** From 1 where the source rests these contacts on the floor to 0 where they are free of it. */
  touch(frames: Frames, contacts: readonly Contact[], [full, none]: readonly [number, number] = LIMB_TOUCH): Column {
    return fadeAll(this.clearance(frames, "source", contacts), full * this.size, none * this.size);
  }

  /** How far these contacts must rise to be as high as the source's, in proportion. */
  gap(frames: Frames, contacts: readonly Contact[]): Column {
    return this.shortfall(frames, contacts, this.transfer.ratio);
  }

  /** How far these contacts must rise to be no deeper in the floor than the source's. Negative if they are clear of it. */
  depth(frames: Frames, contacts: readonly Contact[]): Column {
    return this.shortfall(frames, contacts, 0);
  }

  /** How high one of the source's joints is, as a share of its height at rest. */
  heightShare({ source }: Frames, joint: number): Column {
    const [positions, resting] = [source.positions[joint]!, this.transfer.rest.source.positions[joint]![1]!];
    return linearAll(1 - resting / this.size, 1 / this.size, partOf(positions, 3, 1));
  }

  /** What the source rests on. */
  support(frames: Frames, isLoop: boolean): Support {
    const settled = (weights: Column) => eased(weights, frames.times, SETTLE_SECONDS, isLoop);
    const [hands, soles] = [this.touch(frames, this.hands), this.touch(frames, this.soles)];
    return {
      hands: settled(scaleAll(hands, linearAll(1, -1, soles))),
      knees: settled(this.touch(frames, this.knees, KNEE_TOUCH)),
      trunk: settled(this.touch(frames, this.trunk, TRUNK_TOUCH)),
    };
  }

  /** How far the whole character must rise. What IK can least correct counts most: the trunk, then the knees. */
  rise(frames: Frames, support: Support): Column {
    const { length } = frames.times;
    let rise = this.soles.length > 0 ? this.gap(frames, this.soles) : new Float64Array(length);
    for (const part of ["hands", "knees", "trunk"] as const)
      if (sumOf(support[part]) > 0) rise = mixAll(rise, this.gap(frames, this[part]), support[part]);
    return maxAll(rise, maxAll(this.depth(frames, this.knees), this.depth(frames, this.trunk)));
  }

  /** How far some contacts are below the source's, whose height above the floor counts so many times. */
  private shortfall(frames: Frames, contacts: readonly Contact[], ratio: number): Column {
    const first = contacts[0];
    if (!first) return new Float64Array(frames.times.length).fill(-Infinity);
    // A ball that sinks shows that the flesh is thinner than was guessed, on both bodies.
    const scale = first.source.radius ? first.own.radius / first.source.radius : this.transfer.ratio;
    const [source, own] = [this.clearance(frames, "source", contacts), this.clearance(frames, "own", contacts)];
    const clear = atLeast(0, source);
    return minusAll(plusAll(linearAll(0, ratio, clear), minusAll(source, clear), scale), own);
  }

  /** The point where a line from a resting joint meets the floor. */
  private sole(joint: number, direction: (side: Side) => Vector3): Contact {
    const on = (side: Side) => {
      const [along, height] = [direction(side), this.transfer.rest[side].positions[joint]![1]! - this.levels[side]];
      const steep = plus(along, [0, Math.min(0, -0.5 - along[1]), 0]);
      return { offset: times(steep, height / -steep[1]), radius: 0 };
    };
    return { joint, own: on("own"), source: on("source") };
  }

  /** The ball of a foot whose toes are not matched. Either rig may show where it is. */
  private ballOf(heel: Contact): Contact[] {
    const { own, source, sources, ratio } = this.transfer;
    const toesOf = (rest: RestPose, foot: number, size: number) => {
      const offsets = rest
        .childrenOf(foot)
        .map((child): Vector3 => [rest.between(foot, child)[0], 0, rest.between(foot, child)[2]]);
      return cheapest(offsets, (offset) =>
        offset[2] > 0 && lengthOf(offset) < LONGEST_FOOT * size ? -offset[2] : Infinity,
      );
    };
    const ownSize = this.size * ratio + lengthOf(heel.own.offset);
    const [ours, theirs] = [toesOf(own, heel.joint, ownSize), toesOf(source, sources[heel.joint]!, this.size)];
    if (!ours && !theirs) return [];
    const ahead = (side: Side, by: Vector3) => ({ offset: plus(heel[side].offset, by), radius: 0 });
    return [
      {
        joint: heel.joint,
        own: ahead("own", ours ?? times(theirs!, ratio)),
        source: ahead("source", theirs ?? times(ours!, 1 / ratio)),
      },
    ];
  }

  /** Where a leg with no foot stands. */
  private tipOf({ top, middle }: Limb): Contact {
    const { own, source, sources } = this.transfer;
    return this.sole(middle, (side) =>
      side === "own" ? lastBone(own, top, middle) : lastBone(source, sources[top]!, sources[middle]!),
    );
  }

  /** How much thicker the character is. Its width tells that better than its legs, which may be stubs or stilts. */
  private girthRatio(): number {
    const { limbs, ratio, own } = this.transfer;
    const widths = limbs.flatMap(({ top }) => {
      const other = cheapest(limbs, (limb) => {
        const [[x, y, z], [otherX, otherY, otherZ]] = [own.joints[top]!.t, own.joints[limb.top]!.t];
        return limb.top === top ? Infinity : Math.hypot(x + otherX, y - otherY, z - otherZ);
      });
      return other ? [distances(this.transfer, top, other.top)] : [];
    });
    return clamp(ratioOf(widths) ?? ratio, ratio / 3, ratio * 3);
  }
}

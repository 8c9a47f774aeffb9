import { plus, rotate, times } from "../math.ts";
import type { Vector3 } from "../rig.ts";
import { ratioOf } from "./alignment.ts";
import { eased } from "./envelope.ts";
import { distances, lastBone, type Limb } from "./limbs.ts";
import { carried, cheapest, clamp, fade, type Frame, lengthOf, type Pose, ZERO } from "./pose.ts";
import type { RestPose, Retargeting } from "./rest-poses.ts";
import type { Transfer } from "./transfer.ts";

type Side = "own" | "source";

/** A ball, carried by a joint, that stands for a part of each body where it meets the floor. */
export type Contact = { readonly joint: number } & Record<Side, { readonly offset: Vector3; readonly radius: number }>;

/** How much the body rests on each of these parts, from 0 to 1. The feet bear what is left. */
export type Support = Readonly<Record<"hands" | "knees" | "trunk", number>>;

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

// These choose by a test, because V8 reads a property by a varying name several times slower.
function poseOn(side: Side, frame: Frame): Pose {
  return side === "own" ? frame.own : frame.source;
}

function ballOn(side: Side, contact: Contact): Contact[Side] {
  return side === "own" ? contact.own : contact.source;
}

export function centreOf(frame: Frame, side: Side, contact: Contact): Vector3 {
  return carried(poseOn(side, frame), contact.joint, ballOn(side, contact).offset);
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
    const heightOf = (side: Side, joint: number) => rest[side].positions[joint]![1];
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
      this.clearance(rest, "own", [contact]) > 0 && this.touch(rest, [contact]) === 0;
    this.knees = legs.map(({ middle }) => ball(middle, LIMB_RADIUS)).filter(isClear);
    // A tail, or the head of an animal that grazes, touches the floor without bearing the body.
    const inLimb = new Set(limbs.flatMap(({ top }) => anatomy.branch(top)));
    const head =
      arms.length > 0 ? cheapest(body, (joint) => (inLimb.has(joint) ? Infinity : -heightOf("own", joint))) : hips;
    const trunk = new Set([head ?? hips, ...limbs.map(({ top }) => top)].flatMap((joint) => anatomy.line(joint)));
    this.trunk = [...trunk].map((joint) => ball(joint, TRUNK_RADIUS)).filter(isClear);
  }

  /** How far the lowest of some contacts is above the floor. */
  clearance(frame: Frame, side: Side, contacts: readonly Contact[]): number {
    const { turns, positions } = poseOn(side, frame);
    let lowest = Infinity;
    for (let at = 0; at < contacts.length; at++) {
      const { joint } = contacts[at]!;
      const { offset, radius } = ballOn(side, contacts[at]!);
      const rise = offset === ZERO ? 0 : rotate(turns[joint]!, offset)[1];
      lowest = Math.min(lowest, positions[joint]![1] + rise - radius);
    }
    return lowest - (side === "own" ? this.levels.own : this.levels.source);
  }

  /** From 1 where the source rests these contacts on the floor to 0 where they are free of it. */
  touch(frame: Frame, contacts: readonly Contact[], range: readonly [number, number] = LIMB_TOUCH): number {
    return fade(this.clearance(frame, "source", contacts) / this.size, range[0], range[1]);
  }

  /** How far these contacts must rise to be as high as the source's, in proportion. */
  gap(frame: Frame, contacts: readonly Contact[]): number {
    const clearance = this.clearance(frame, "source", contacts);
    return this.transfer.ratio * Math.max(0, clearance) + this.depth(frame, contacts, clearance);
  }

  /** How far these contacts must rise to be no deeper in the floor than the source's. Negative if they are clear of it. */
  depth(
    frame: Frame,
    contacts: readonly Contact[],
    sourceClearance = this.clearance(frame, "source", contacts),
  ): number {
    const first = contacts[0];
    // A ball that sinks shows that the flesh is thinner than was guessed, on both bodies.
    const scale = first?.source.radius ? first.own.radius / first.source.radius : this.transfer.ratio;
    return scale * Math.min(0, sourceClearance) - this.clearance(frame, "own", contacts);
  }

  /** How high one of the source's joints is, as a share of its height at rest. */
  heightShare(frame: Frame, joint: number): number {
    const heightIn = ({ source }: Frame) => source.positions[joint]![1] - this.levels.source;
    return 1 + (heightIn(frame) - heightIn(this.transfer.rest)) / this.size;
  }

  /** Per key, what the source rests on. */
  supports(frames: readonly Frame[], isLoop: boolean): Support[] {
    const over = (weightOf: (frame: Frame) => number) => eased(frames.map(weightOf), frames, SETTLE_SECONDS, isLoop);
    const hands = over((frame) => this.touch(frame, this.hands) * (1 - this.touch(frame, this.soles)));
    const knees = over((frame) => this.touch(frame, this.knees, KNEE_TOUCH));
    const trunk = over((frame) => this.touch(frame, this.trunk, TRUNK_TOUCH));
    return frames.map((_, key) => ({ hands: hands[key]!, knees: knees[key]!, trunk: trunk[key]! }));
  }

  /** How far the whole character must rise. What IK can least correct counts most: the trunk, then the knees. */
  rise(frame: Frame, { hands, knees, trunk }: Support): number {
    let rise = this.soles.length > 0 ? this.gap(frame, this.soles) : 0;
    if (hands > 0) rise += hands * (this.gap(frame, this.hands) - rise);
    if (knees > 0) rise += knees * (this.gap(frame, this.knees) - rise);
    if (trunk > 0) rise += trunk * (this.gap(frame, this.trunk) - rise);
    return Math.max(rise, this.depth(frame, this.knees), this.depth(frame, this.trunk));
  }

  /** The point where a line from a resting joint meets the floor. */
  private sole(joint: number, direction: (side: Side) => Vector3): Contact {
    const on = (side: Side) => {
      const [along, height] = [direction(side), this.transfer.rest[side].positions[joint]![1] - this.levels[side]];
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
    const { limbs, ratio, rest } = this.transfer;
    const widths = limbs.flatMap(({ top }) => {
      const other = cheapest(limbs, (limb) => {
        const [[x, y, z], [otherX, otherY, otherZ]] = [rest.own.positions[top]!, rest.own.positions[limb.top]!];
        return limb.top === top ? Infinity : Math.hypot(x + otherX, y - otherY, z - otherZ);
      });
      return other ? [distances(this.transfer, top, other.top)] : [];
    });
    return clamp(ratioOf(widths) ?? ratio, ratio / 3, ratio * 3);
  }
}

import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Guide } from "../../../graph/node/guides.ts";
import { EPSILON, FIXED_STEPS, type Slot, type State } from "../../../graph/state/state.ts";
import type { Address } from "../../../pose/heap.ts";
import { FootEvents } from "../footplant/foot-events.ts";
import type { Frame } from "../kit/frame.ts";
import { dot, length, Real, Vec } from "../kit/geometry.ts";
import type { Legs } from "../legs/legs.ts";
import { Foothold, JUMPS, MOST_TWIST, TOUCHING } from "./foothold.ts";
import { Passage } from "./passage.ts";

// Distances are in lengths of a leg, and speeds in those a second.
/** A blend, or a careless clip, may plant a foot this far above the floor. That is believed of one that slips slowly. */
const HOVER = 0.04;
const HOVER_SPEED = 1;
/** A held foot steps when it is about to be this far from its pose, and at the second distance even if the other is up. */
const FAR = 0.3;
const TOO_FAR = 0.45;
/** It steps at a third of the first distance if the hip has had to drop this far. */
const STRAIN = 0.03;
/** The seconds that a stepping foot takes to leave the floor. */
const TAKE_OFF = 0.05;
/** Feet that the lock has brought closer than this, side to side, are about to cross. */
const NARROWEST = 0.12;
/** A free foot keeps this far to the side of the other, if its pose does. */
const ROOMY = 0.15;
/** A standing foot further than this from its pose steps there. */
const ASTRAY = 0.03;
const FOOT_LENGTH = 0.16;
/** A foot or a character that is slower than this is at rest. */
const RESTING = 0.15;
/** Poses further apart than so many seconds say nothing of what a foot did in between. */
const LONGEST_STEP = 0.13;
/** The bearing foot skates when it slips by this share of its stroke. After so many seconds of that, the lock gives up. */
const SKATING = 0.6;
const PATIENCE = 0.6;
/** It takes hold again after so many seconds without: of walking, or of standing, which proves less. */
const TRUST_WALKING = 0.3;
const TRUST_STANDING = 2;
const GUIDE_RADIUS = 0.08;

const point = /* @__PURE__ */ new Vec();
const across = /* @__PURE__ */ new Vec();
const seconds = /* @__PURE__ */ new Real();
const floor = /* @__PURE__ */ new Real();
const amount = /* @__PURE__ */ new Real();

/**
 * Keeps planted feet still, for any node that has `Legs`. It finds contacts from the pose, and decides which foot steps
 * when. Give `follow` each step's root motion, and call `hold` between the legs' `read` and `reach`.
 */
export class FootLocker {
  private readonly legs: Legs;
  private readonly passage: Passage;
  private readonly feet: readonly Foothold[];
  private readonly events: readonly FootEvents[];
  /** From 0 to 1. At 1 the lock gives up, until this is back at 0. */
  private readonly doubt: Slot;
  private readonly hasGivenUp: Slot;
  /** How far apart the feet were last shown, from side to side. */
  private readonly width: Slot;
  /** How many more poses the latest cut takes to splice. */
  private readonly splice: Slot;
  private readonly remembered: readonly Slot[];

  /** @param floorBy What tells how the character moves. A node that others may warp after it goes by its own root motion. */
  constructor(node: NodeBuilder, legs: Legs, floorBy: "placement" | "root motion") {
    const sides = ["left", "right"] as const;
    this.legs = legs;
    this.passage = new Passage(node, legs.each[0]!.length, floorBy === "placement");
    this.feet = sides.map((side, index) => new Foothold(node, side, legs.each[index]!));
    this.events = sides.map((side) => new FootEvents(node, side, true));
    this.doubt = node.state("doubt", 0);
    this.hasGivenUp = node.state("given up", 0);
    this.width = node.state("width", 0);
    this.splice = node.state("splice", 0);
    const own = [this.doubt, this.hasGivenUp, this.width, this.splice, ...this.feet.flatMap((foot) => foot.remembered)];
    for (const slot of own) legs.memory.save(node, "legs", slot, "fixed");
    this.remembered = [...legs.remembered, ...own];
    for (const slot of this.passage.remembered) legs.memory.save(node, "unposed", slot, "number");
  }

  follow(state: State, rootMotion: Slot): void {
    this.passage.follow(state, rootMotion);
  }

  /** Call it before `hold`, for a pose that has jumped. The feet then go on smoothly. */
  cut(state: State): void {
    state[this.splice] = JUMPS;
  }

  /** Moves the legs' goals by a share, from 0 to 1, of what keeps the feet planted. */
  hold(state: State, pose: Address, weight: Real): void {
    const { feet, legs } = this;
    seconds.value = state[legs.memory.elapsed];
    if (legs.visit === "afresh") {
      this.passage.measure(state, seconds, true);
      state[this.width] = state[this.splice] = 0;
      for (let side = 0; side < feet.length; side++) feet[side]!.reset(state);
    } else if (legs.visit === "next" && seconds.value > EPSILON) this.advance(state);
    for (let side = 0; side < feet.length; side++) feet[side]!.apply(state, weight);
    legs.raiseHip(pose, this.depth(state, weight));
  }

  /** Moves the goals of another pose of this update to where `hold` had them. */
  holdAlike(state: State, weight: Real): void {
    for (let side = 0; side < this.feet.length; side++) {
      this.feet[side]!.align(state, weight);
      this.feet[side]!.apply(state, weight);
    }
  }

  /** Where both feet have sunk, the whole body has, and is raised so far. Straight knees would snap to make up for it. */
  depth(state: State, weight: Real): Real {
    amount.value = this.feet[0]!.depth(state).value;
    amount.value = weight.value * Math.min(amount.value, this.feet[1]!.depth(state).value);
    return amount;
  }

  /** A ball at each foot that is held. */
  guides(state: State, character: Frame): Guide[] {
    return this.feet.flatMap((foot): Guide[] => {
      const { goal, toBall } = foot.leg;
      const center = character.toOuter(point, point.add(goal, toBall)).toArray();
      const radius = GUIDE_RADIUS * foot.leg.length * character.scale.y;
      return foot.isHeld(state) ? [{ kind: "sphere", center, radius }] : [];
    });
  }

  private advance(state: State): void {
    const { feet, passage, remembered } = this;
    const left = feet[0]!;
    const right = feet[1]!;
    // It goes on from just what a saved state holds. The least difference could start a step one frame later.
    for (let index = 0; index < remembered.length; index++) {
      const slot = remembered[index]!;
      state[slot] = Math.round(state[slot] * FIXED_STEPS) / FIXED_STEPS;
    }
    passage.measure(state, seconds, false);
    const splice = state[this.splice] | 0;
    left.sense(state, passage, seconds, splice);
    right.sense(state, passage, seconds, splice);
    state[this.splice] = Math.max(0, splice - 1);
    this.allowForCarrying();
    const lower = left.lift.value <= right.lift.value ? left : right;
    const calm = Math.max(0, 1 - length(lower.slip).value / HOVER_SPEED);
    floor.value = TOUCHING + Math.max(0, Math.min(lower.lift.value, HOVER * calm));
    this.weighDoubt(state);
    const isOn = state[this.hasGivenUp] === 0 && !passage.isInAir && seconds.value <= LONGEST_STEP;
    if (isOn) this.chooseStep(state);
    for (let side = 0; side < feet.length; side++) {
      const foot = feet[side]!;
      foot.advance(state, seconds, floor, isOn && foot.isUpright && this.events[side]!.isOn(state));
    }
    this.keepApart(state);
  }

  /** A character that is moved while its clips stand still is on a lift or a train, and its floor goes along. */
  private allowForCarrying(): void {
    const { feet, passage } = this;
    amount.value = -1 / (seconds.value * feet[0]!.leg.length);
    let pace = -length(passage.rootMove).value * amount.value;
    for (let side = 0; side < feet.length; side++) pace = Math.max(pace, length(feet[side]!.stroke).value);
    amount.value *= Math.max(0, Math.min(1, 2 - (2 * pace) / RESTING));
    point.unrotate(passage.turn, point.subtract(passage.move, passage.rootMove));
    for (let side = 0; side < feet.length; side++) feet[side]!.slip.addScaled(feet[side]!.slip, point, amount);
  }

  /** A walk on the spot slips for good, and holding its feet would only make it stumble. */
  private weighDoubt(state: State): void {
    const { feet, passage, doubt } = this;
    let isOnFloor = false;
    let skates = true;
    amount.value = 1 / (seconds.value * feet[0]!.leg.length);
    for (let side = 0; side < feet.length; side++) {
      const { lift, stroke, slip } = feet[side]!;
      if (lift.value > floor.value) continue;
      isOnFloor = true;
      // A turn is left out: a character that is turned on the spot should step round.
      const drift = Math.min(length(slip).value, length(point.addScaled(stroke, passage.move, amount)).value);
      skates &&= drift > RESTING + SKATING * length(stroke).value;
    }
    if (!isOnFloor) return;
    const isWalking = length(passage.move).value * amount.value > RESTING;
    const change = skates
      ? 1 / PATIENCE
      : -1 / (isWalking || state[this.hasGivenUp] === 0 ? TRUST_WALKING : TRUST_STANDING);
    state[doubt] = Math.max(0, Math.min(1, state[doubt] + change * seconds.value));
    if (state[doubt] === 0 || state[doubt] === 1) state[this.hasGivenUp] = state[doubt];
  }

  /** Has a held foot step if it must, or if the character has come to rest with it out of place. The worse goes first. */
  private chooseStep(state: State): void {
    const { feet } = this;
    const first = length(feet[0]!.offset).value >= length(feet[1]!.offset).value ? 0 : 1;
    for (let turn = 0; turn < feet.length; turn++) {
      const foot = feet[first ^ turn]!;
      const other = feet[first ^ turn ^ 1]!;
      if (!foot.isHeld(state) || foot.isStepping(state)) continue;
      amount.value = -TAKE_OFF;
      const soon = length(point.addScaled(foot.offset, foot.slip, amount)).value;
      const isSupported = other.isHeld(state) && !other.isStepping(state);
      const isAtRest = Math.max(length(foot.stroke).value, length(other.stroke).value) < 2 * RESTING;
      const twist = Math.abs(foot.twist.value);
      const isAstray =
        length(foot.offset).value + FOOT_LENGTH * twist > ASTRAY && isAtRest && length(foot.slip).value < RESTING;
      const isStrained = twist === MOST_TWIST || (soon > FAR / 3 && state[this.legs.drop] > STRAIN * foot.leg.length);
      foot.startsStep =
        soon > TOO_FAR || (isSupported && (soon > FAR || isStrained || isAstray || this.crosses(foot, other)));
    }
  }

  /** Stops a free foot short of the other, where the lock has left that one in its way. */
  private keepApart(state: State): void {
    const left = this.feet[0]!;
    const right = this.feet[1]!;
    const posed = this.widthOf(left, right).value;
    const byTwist = Math.min(0, dot(point.subtract(left.heelShift, right.heelShift), across).value);
    const width = posed + byTwist + dot(point.subtract(left.offset, right.offset), across).value;
    const isFree = left.wasFree || right.wasFree;
    const lack = isFree ? Math.max(0, Math.min(state[this.width], posed, ROOMY) - width) : 0;
    state[this.width] = width + lack;
    amount.value = left.wasFree ? (right.wasFree ? lack / 2 : lack) : 0;
    left.push(state, across, amount);
    amount.value -= lack;
    right.push(state, across, amount);
  }

  /** Whether holding a foot has brought it in front of, behind or into the other. */
  private crosses(foot: Foothold, other: Foothold): boolean {
    const posed = this.widthOf(foot, other).value;
    const inward = -dot(foot.offset, across).value;
    return inward > 2 * ASTRAY && posed - inward - dot(other.offset, across).value < NARROWEST;
  }

  /** How far the pose has one foot out to its side of the other. It sets `across` to that side. */
  private widthOf({ leg }: Foothold, other: Foothold): Real {
    across.subtract(leg.thigh.position, other.leg.thigh.position).y = 0;
    across.normalize();
    amount.value = dot(point.subtract(leg.goal, other.leg.goal), across).value / leg.length;
    return amount;
  }
}

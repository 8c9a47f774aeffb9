import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { dot, length, ORIGIN, Quat, Real, UP, Vec } from "../kit/geometry.ts";
import type { Leg } from "../legs/leg.ts";
import type { Passage } from "./passage.ts";
import { letReturn } from "./return-spring.ts";

// Distances are in lengths of the leg, and speeds in those a second.
/** A sole this near the floor is on it. */
export const TOUCHING = 0.009;
/** A foot that a blend sinks this far into the floor is lifted out. One twice as deep swims or dangles, and is left. */
const DEEPEST = 0.15;
/** A foot is on its heel when its ball is this much higher. */
const ON_HEEL = 0.008;
/** A foot whose heel and ball differ in height by the first of these does not turn, and by the second it pivots freely. */
const FLAT = 0.02;
const TILTED = 0.05;
/** In radians: the furthest that a foot is held turned from its pose. It turns back at the rate. */
export const MOST_TWIST = 0.6;
const UNTWIST_RATE = 12;
/** The top of a leg that bears weight is at least this far above its sole. In a body that rolls or lies, it is not. */
const LOWEST_HIP = 0.35;
/** A foot is dragged before it is left further from its pose than this. */
const FURTHEST = 0.7;
const STEP_SECONDS = 0.38;
/** A step is this high, and higher by a share of its length. */
const LOWEST_STEP = 0.035;
const HIGHEST_STEP = 0.07;
const STEP_SLOPE = 0.1;
/** A free foot that is slower than the first speed may land. From the second it eases to a clearance, and does not skim. */
const LANDING_SPEED = 0.8;
const SWINGING_SPEED = 1.4;
const CLEARANCE = 0.03;
const CLEARANCE_RATE = 40;
/** The speed of a foot that its pose is lifting counts so many times. */
const RISING = 2.5;
/** Those speeds count from this share of the character's, since the planted feet of a fast run slip faster. */
const RUNNING_SLIP = 0.15;

/** How many poses a cut takes to splice: the first shows how far the foot jumped, and the second its new velocity. */
export const JUMPS = 2;
const SWERVES = 1;

const heel = /* @__PURE__ */ new Vec();
const ball = /* @__PURE__ */ new Vec();
const was = /* @__PURE__ */ new Vec();
const is = /* @__PURE__ */ new Vec();
const velocity = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();
const freeSeconds = /* @__PURE__ */ new Real();
const amount = /* @__PURE__ */ new Real();

/**
 * Keeps one foot still while it is on the floor. It is shown at an offset from where the pose has it, which takes up all
 * that the pose slips, and goes back to nothing while the foot is in the air.
 */
export class Foothold {
  /** `sense` fills these in. They are level, and in the character's frame. */
  readonly offset = new Vec();
  /** The velocity of the pose's foot over the floor, and that which the pose alone gives it. */
  readonly slip = new Vec();
  readonly stroke = new Vec();
  /** How high the pose has the sole. */
  readonly lift = new Real();
  /** How far the foot is held turned about its ball, in radians, and how that moves its heel. */
  readonly twist = new Real();
  readonly heelShift = new Vec();
  /** Whether the leg is under the body, and not far under the floor. */
  isUpright = false;
  /** Whether the latest `advance` had the foot off the floor at any time. */
  wasFree = false;
  /** Set it between `sense` and `advance` to lift the foot, so that it can go where the pose has it. */
  startsStep = false;
  readonly leg: Leg;
  /** The character's speed. */
  private readonly pace = new Real();
  /** How high the last pose had the sole above the character's own floor. */
  private readonly sole: Slot;
  private readonly slots;

  constructor(node: NodeBuilder, side: string, leg: Leg) {
    const state = (name: string, size = 1) => node.state(`${side} ${name}`, ...new Float64Array(size));
    this.leg = leg;
    this.sole = state("sole");
    this.slots = {
      // Where the last pose had these three.
      heel: state("heel", 3),
      ball: state("ball", 3),
      lift: state("lift"),
      offset: state("offset", 3),
      twist: state("twist"),
      // Which way the last pose pointed the foot.
      heading: state("heading", 3),
      velocity: state("offset velocity", 3),
      // How fast the last pose moved the foot, upward too.
      course: state("course", 3),
      // Only the heights of these two count: what a cut has left between the foot and its pose, and how fast that changes.
      gap: state("gap", 3),
      gapVelocity: state("gap velocity", 3),
      // How far the sole was shown above where it lets go.
      height: state("height"),
      // The share of a step that is left.
      step: state("step"),
      stepHeight: state("step height"),
      clearance: state("clearance"),
      // How much higher than its pose the foot is shown.
      raise: state("raise"),
      // The part of that which brings it up to the floor.
      depth: state("depth"),
      // From 0 to 1: eased toward whether the foot is being looked after.
      grip: state("grip"),
      held: state("held"),
    };
  }

  /** The slots that a saved state holds. Its vectors are level or upright, so it leaves parts out. */
  get remembered(): Slot[] {
    const { heel, ball, heading, offset, velocity, course, gap, gapVelocity, ...numbers } = this.slots;
    return [
      ...[heel, ball, heading, offset, velocity, course].flatMap((slot) => [slot, slot + 2]),
      ...[course, gap, gapVelocity].map((slot) => slot + 1),
      ...Object.values(numbers),
    ];
  }

  isHeld(state: State): boolean {
    return state[this.slots.held] !== 0;
  }

  isStepping(state: State): boolean {
    return this.startsStep || state[this.slots.step] > 0;
  }

  /** How far the foot is being lifted out of the floor. */
  depth(state: State): Real {
    amount.value = state[this.slots.depth] * this.leg.length;
    return amount;
  }

  /** Puts the foot where the pose has it. */
  reset(state: State): void {
    const { slots } = this;
    ORIGIN.store(state, slots.offset);
    ORIGIN.store(state, slots.velocity);
    ORIGIN.store(state, slots.course);
    state[slots.gap + 1] = state[slots.gapVelocity + 1] = 0;
    this.leg.measureLifts();
    state[this.sole] = state[slots.lift] = Math.min(this.leg.heelLift.value, this.leg.ballLift.value);
    state[slots.height] = state[slots.step] = state[slots.clearance] = state[slots.raise] = 0;
    state[slots.depth] = state[slots.grip] = state[slots.held] = 0;
    this.locate();
    heel.store(state, slots.heel);
    ball.store(state, slots.ball);
    is.subtract(ball, heel).store(state, slots.heading);
    state[slots.twist] = 0;
  }

  /** Compares the leg's goal with that of the last pose. `splice` counts down from `JUMPS` after a cut. */
  sense(state: State, passage: Passage, seconds: Real, splice: number): void {
    const { leg, slots, slip, stroke, offset } = this;
    this.locate();
    this.startsStep = false;
    leg.measureLifts();
    state[this.sole] = Math.min(leg.heelLift.value, leg.ballLift.value);
    this.lift.value = state[this.sole] + passage.height.value / leg.length;
    this.isUpright = leg.thigh.position.y - leg.goal.y - Math.min(leg.toHeel.y, leg.toBall.y) > LOWEST_HIP * leg.length;
    this.isUpright &&= this.lift.value > -2 * DEEPEST;
    this.holdHeading(state, passage, seconds, splice === JUMPS);
    amount.value = Math.max(0, Math.min(1, (2 * (leg.ballLift.value - leg.heelLift.value)) / ON_HEEL - 1));
    if (splice === JUMPS) amount.value = 0;
    was.lerp(was.load(state, slots.ball), is.load(state, slots.heel), amount);
    is.lerp(ball, heel, amount);
    heel.store(state, slots.heel);
    ball.store(state, slots.ball);
    stroke.subtract(is, was);
    amount.value = -1 / leg.length;
    slip.subtract(is, was.unrotate(passage.turn, was.addScaled(was, passage.move, amount)));
    amount.value = 1 / seconds.value;
    this.pace.value = (length(passage.move).value * amount.value) / leg.length;
    slip.scale(slip, amount);
    stroke.scale(stroke, amount);
    offset.unrotate(passage.turn, offset.load(state, slots.offset));
    this.splice(state, seconds, splice);
  }

  /** Holds the foot for the part of the time that it is shown no higher than `floor`, if it `grips` at all. */
  advance(state: State, seconds: Real, floor: Real, grips: boolean): void {
    const { slots, slip, offset } = this;
    this.rise(state, seconds, grips);
    const from = state[slots.height];
    const to = Math.max(0, this.lift.value) + state[slots.raise] - state[slots.depth] - floor.value;
    state[slots.height] = to;
    const share =
      !grips || (from > 0 && to > 0) ? 0 : from <= 0 && to <= 0 ? 1 : -Math.min(from, to) / Math.abs(to - from);
    const isHeld = grips && to <= 0;
    state[slots.held] = isHeld ? 1 : 0;

    this.wasFree = share < 1;
    freeSeconds.value = seconds.value * (1 - share);
    velocity.load(state, slots.velocity);
    const furthest = Math.max(FURTHEST, length(offset).value);
    if (isHeld) letReturn(offset, velocity, freeSeconds);
    if (share > 0) {
      amount.value = -share * seconds.value;
      offset.addScaled(offset, slip, amount);
      amount.value = -1;
      velocity.scale(slip, amount);
    }
    if (!isHeld) letReturn(offset, velocity, freeSeconds);
    amount.value = furthest / length(offset).value;
    if (amount.value < 1) offset.scale(offset, amount);
    offset.store(state, slots.offset);
    velocity.store(state, slots.velocity);
  }

  /** Moves a free foot aside. */
  push(state: State, direction: Vec, distance: Real): void {
    this.offset.addScaled(this.offset, direction, distance).store(state, this.slots.offset);
  }

  /** Moves the leg's goal by a share of the way to where the pose that was last sensed had its ball and its sole. */
  align(state: State, weight: Real): void {
    const { leg, slots } = this;
    this.locate();
    leg.measureLifts();
    is.subtract(is.load(state, slots.ball), ball);
    is.y = state[this.sole] - Math.min(leg.heelLift.value, leg.ballLift.value);
    amount.value = weight.value * leg.length;
    leg.goal.addScaled(leg.goal, is, amount);
  }

  /** Moves the leg's goal by a share of what was last worked out. */
  apply(state: State, weight: Real): void {
    const { goal } = this.leg;
    amount.value = weight.value * state[this.slots.twist];
    if (amount.value !== 0) this.leg.pivot(turn.axisAngle(UP, amount));
    is.load(state, this.slots.offset).y = state[this.slots.raise] + state[this.slots.gap + 1]!;
    amount.value = weight.value * this.leg.length;
    goal.addScaled(goal, is, amount);
    // Even before the foot is up: a run leaves it far behind in that time, and the hip would plunge after it.
    this.leg.isUnloaded = state[this.slots.step] > 0.5;
  }

  /** Takes a cut out of the foot's path: the offsets take up its jump, and then its change of velocity. */
  private splice(state: State, seconds: Real, splice: number): void {
    const { slots, slip, lift, offset, stroke } = this;
    const gap = was.load(state, slots.gap);
    velocity.load(state, slots.gapVelocity);
    slip.y = (lift.value + gap.y - state[slots.lift]) / seconds.value;
    const lost = is.subtract(is.load(state, slots.course), slip);
    if (splice === JUMPS) {
      slip.add(slip, lost);
      gap.y += lost.y * seconds.value;
      lost.y = 0;
      stroke.add(stroke, lost);
      offset.addScaled(offset, lost, seconds);
    } else if (splice === SWERVES) {
      velocity.y += lost.y;
      state[slots.velocity] += lost.x;
      state[slots.velocity + 2]! += lost.z;
    }
    slip.store(state, slots.course);
    slip.y = 0;
    if (gap.y === 0 && velocity.y === 0) return;
    letReturn(gap, velocity, seconds);
    // A foot that was coming down stops at the floor.
    state[slots.gap + 1] = Math.max(gap.y, -Math.max(0, lift.value));
    state[slots.gapVelocity + 1] = velocity.y;
    lift.value += state[slots.gap + 1]!;
  }

  /** Works out how much higher than its pose the foot is: out of the floor, clear of it, and over a step. */
  private rise(state: State, seconds: Real, grips: boolean): void {
    const { slots, slip, offset, lift } = this;
    // A step seldom starts, so a function for that would stay unoptimised and make garbage.
    const stepHeight = Math.min(HIGHEST_STEP, LOWEST_STEP + STEP_SLOPE * length(offset).value);
    state[slots.stepHeight] = this.startsStep ? stepHeight : state[slots.stepHeight];
    if (this.startsStep) state[slots.step] = 1;
    const step = (state[slots.step] = Math.max(0, state[slots.step] - seconds.value / STEP_SECONDS));
    const arc = 4 * step * (1 - step);
    const eagerness = lift.value > state[slots.lift] ? RISING : 1;
    state[slots.lift] = lift.value;
    const speed = grips && !this.isHeld(state) ? eagerness * (length(slip).value - RUNNING_SLIP * this.pace.value) : 0;
    const swing = Math.max(0, Math.min(1, (speed - LANDING_SPEED) / (SWINGING_SPEED - LANDING_SPEED)));
    const ease = Math.min(1, CLEARANCE_RATE * seconds.value);
    state[slots.clearance] += (swing * CLEARANCE - state[slots.clearance]) * ease;
    state[slots.grip] += ((grips ? 1 : 0) - state[slots.grip]) * ease;
    const sole =
      lift.value > 0 ? lift.value : state[slots.grip] * Math.min(0, Math.max(lift.value, -2 * DEEPEST - lift.value));
    const stepped = arc * arc * state[slots.stepHeight];
    const free = Math.max(state[slots.clearance], sole);
    state[slots.raise] = Math.sqrt(free * free + stepped * stepped) - sole;
    state[slots.depth] = Math.max(0, -sole);
  }

  /** Keeps a flat foot from turning on the floor, and moves `heel` to match. */
  private holdHeading(state: State, passage: Passage, seconds: Real, isCut: boolean): void {
    const { leg, slots, twist } = this;
    was.unrotate(passage.turn, was.load(state, slots.heading));
    is.subtract(ball, heel).store(state, slots.heading);
    const turned = isCut ? 0 : Math.atan2(was.z * is.x - was.x * is.z, dot(was, is).value);
    const tilt = Math.abs(leg.heelLift.value - leg.ballLift.value);
    const grip = state[slots.held] * Math.max(0, Math.min(1, (TILTED - tilt) / (TILTED - FLAT)));
    const angle = state[slots.twist] * Math.max(0, 1 - (1 - grip) * UNTWIST_RATE * seconds.value) - grip * turned;
    twist.value = state[slots.twist] = Math.abs(angle) > 1e-4 ? Math.max(-MOST_TWIST, Math.min(MOST_TWIST, angle)) : 0;
    this.heelShift.subtract(is, was.rotate(turn.axisAngle(UP, twist), is));
    heel.add(heel, this.heelShift);
  }

  private locate(): void {
    const { goal, toHeel, toBall } = this.leg;
    amount.value = 1 / this.leg.length;
    heel.scale(heel.add(goal, toHeel), amount).y = 0;
    ball.scale(ball.add(goal, toBall), amount).y = 0;
  }
}

import type { NodeBuilder } from "../../../graph/node/definition.ts";
import type { Slot, State } from "../../../graph/state/state.ts";
import { dot, length, ORIGIN, Quat, Real, UP, Vec } from "../kit/geometry.ts";
import type { Leg } from "../legs/leg.ts";
import type { Passage } from "./passage.ts";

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
/** A free foot returns to its pose as a critically damped spring of this frequency does: in about a quarter of a second. */
const RETURN_RATE = 20;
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

const heel = /* @__PURE__ */ new Vec();
const ball = /* @__PURE__ */ new Vec();
const was = /* @__PURE__ */ new Vec();
const is = /* @__PURE__ */ new Vec();
const velocity = /* @__PURE__ */ new Vec();
const pull = /* @__PURE__ */ new Vec();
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
  private readonly slots;

  constructor(node: NodeBuilder, side: string, leg: Leg) {
    const state = (name: string, size = 1) => node.state(`${side} ${name}`, ...new Float64Array(size));
    this.leg = leg;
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

  /** The slots that a saved state holds. Its vectors are level, so they have two each. */
  get remembered(): Slot[] {
    const { heel, ball, heading, offset, velocity, ...numbers } = this.slots;
    return [...[heel, ball, heading, offset, velocity].flatMap((slot) => [slot, slot + 2]), ...Object.values(numbers)];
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
    state[slots.height] = state[slots.step] = state[slots.clearance] = state[slots.raise] = 0;
    state[slots.depth] = state[slots.grip] = state[slots.held] = 0;
    this.locate();
    heel.store(state, slots.heel);
    ball.store(state, slots.ball);
    is.subtract(ball, heel).store(state, slots.heading);
    state[slots.twist] = 0;
  }

  /** Compares the leg's goal with that of the last pose. */
  sense(state: State, passage: Passage, seconds: Real): void {
    const { leg, slots, slip, stroke, offset } = this;
    this.locate();
    this.startsStep = false;
    leg.measureLifts();
    this.lift.value = Math.min(leg.heelLift.value, leg.ballLift.value) + passage.height.value / leg.length;
    this.isUpright = leg.thigh.position.y - leg.goal.y - Math.min(leg.toHeel.y, leg.toBall.y) > LOWEST_HIP * leg.length;
    this.isUpright &&= this.lift.value > -2 * DEEPEST;
    this.holdHeading(state, passage, seconds);
    amount.value = Math.max(0, Math.min(1, (2 * (leg.ballLift.value - leg.heelLift.value)) / ON_HEEL - 1));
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
    if (isHeld) this.letReturn();
    if (share > 0) {
      amount.value = -share * seconds.value;
      offset.addScaled(offset, slip, amount);
      amount.value = -1;
      velocity.scale(slip, amount);
    }
    if (!isHeld) this.letReturn();
    amount.value = FURTHEST / length(offset).value;
    if (amount.value < 1) offset.scale(offset, amount);
    offset.store(state, slots.offset);
    velocity.store(state, slots.velocity);
  }

  /** Moves a free foot aside. */
  push(state: State, direction: Vec, distance: Real): void {
    this.offset.addScaled(this.offset, direction, distance).store(state, this.slots.offset);
  }

  /** Moves the leg's goal by a share of what was last worked out. */
  apply(state: State, weight: Real): void {
    const { goal } = this.leg;
    amount.value = weight.value * state[this.slots.twist];
    if (amount.value !== 0) this.leg.pivot(turn.axisAngle(UP, amount));
    is.load(state, this.slots.offset).y = state[this.slots.raise];
    amount.value = weight.value * this.leg.length;
    goal.addScaled(goal, is, amount);
    // Even before the foot is up: a run leaves it far behind in that time, and the hip would plunge after it.
    this.leg.isUnloaded = state[this.slots.step] > 0.5;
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
  private holdHeading(state: State, passage: Passage, seconds: Real): void {
    const { leg, slots, twist } = this;
    was.unrotate(passage.turn, was.load(state, slots.heading));
    is.subtract(ball, heel).store(state, slots.heading);
    const turned = Math.atan2(was.z * is.x - was.x * is.z, dot(was, is).value);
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

  /** Runs the spring for `freeSeconds`. */
  private letReturn(): void {
    const { offset } = this;
    const time = freeSeconds.value;
    if (time === 0) return;
    amount.value = RETURN_RATE;
    pull.addScaled(velocity, offset, amount);
    amount.value = time;
    offset.addScaled(offset, pull, amount);
    amount.value = -RETURN_RATE * time;
    velocity.addScaled(velocity, pull, amount);
    amount.value =
      dot(offset, offset).value + dot(velocity, velocity).value < 1e-12 ? 0 : Math.exp(-RETURN_RATE * time);
    offset.scale(offset, amount);
    velocity.scale(velocity, amount);
  }
}

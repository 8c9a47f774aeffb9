import type { Slot, State } from "../../../graph/state/state.ts";
import type { Address, Heap } from "../../../pose/heap.ts";
import { type Frame, JointFrame } from "../kit/frame.ts";
import { distance, dot, length, ORIGIN, Quat, Real, UP, Vec, WHOLE } from "../kit/geometry.ts";
import { Hinge } from "../kit/hinge.ts";
import type { JointFrames } from "../kit/joint-frames.ts";
import type { LegJoints } from "../kit/leg-joints.ts";
import { isUneven } from "../kit/shear.ts";
import type { Sole } from "./soles.ts";

// These are shares of a leg's length.
/** The hip drops for a foot up to the first height, and not at all for one above the second. */
const PLANTED = 0.03;
const AIRBORNE = 0.16;
const DEEPEST_DROP = 0.4;
/** A heel lifts freely once the ankle is this far behind the top of the leg. */
const BEHIND = 0.15;

/** The most of its slack that a knee gives up. The heel and the hip do the rest. A knee that locked would snap. */
const STRAIGHTENING = 0.5;
/** In radians, and those a second. */
const MOST_HEEL_LIFT = 0.6;
const HEEL_SPEED = 5;

const point = /* @__PURE__ */ new Vec();
const along = /* @__PURE__ */ new Vec();
const axis = /* @__PURE__ */ new Vec();
const turn = /* @__PURE__ */ new Quat();
const amount = /* @__PURE__ */ new Real();

/** One leg in model space, with where its foot is to go. */
export class Leg {
  readonly thigh: JointFrame;
  readonly knee: JointFrame;
  /** The end of the shin. A foot that hangs from an IK control has a stand-in here, and follows that. */
  readonly foot: JointFrame;
  readonly toe: JointFrame;
  /** The ankle in the bind pose. */
  readonly restingFoot: Vec;
  readonly length: number;
  /** Where the ankle is to go. */
  readonly goal = new Vec();
  /** From there to the two points that a foot rolls over. */
  readonly toHeel = new Vec();
  readonly toBall = new Vec();
  /** `measureLifts` fills in how far these are above the floor, in lengths of the leg. */
  readonly heelLift = new Real();
  readonly ballLift = new Real();
  /** Set it for a foot that the hip should not follow, however low it is. `begin` clears it. */
  isUnloaded = false;
  /** Whether a stretched bone shears the joints below it, so that frames misplace them. */
  isSheared = false;
  /** From where the frames have the toe to where it is drawn. */
  private readonly miss = new Vec();
  private readonly footRotation = new Quat();
  private readonly toeRotation = new Quat();
  /** From below the thigh down to the foot's parent. */
  private readonly aboveFoot: JointFrame[] = [];
  /** The foot's own joint and, if it hangs from a control, all the joints above it. */
  private readonly ankle: JointFrame;
  private readonly aboveAnkle: JointFrame[] = [];
  private readonly sole: Sole;
  /** How far the heel is lifted, in radians. */
  private readonly pitch: Slot;
  private readonly heel: Vec;
  private readonly ball: Vec | undefined;
  private readonly hinge: Hinge;
  /** From the top of the leg: how far it reaches when straight, and how far it may, which `stretch` works out. */
  private readonly fullReach = new Real();
  private readonly reach = new Real();
  /** How firmly it is planted, from 0 to 1. */
  private readonly contact = new Real();

  constructor(
    heap: Heap,
    space: JointFrames,
    { thigh, knee, shin, foot, toe, fold }: LegJoints,
    sole: Sole,
    pitch: Slot,
  ) {
    this.pitch = pitch;
    this.thigh = space.frame(thigh);
    this.knee = space.frame(knee);
    const ankle = (this.ankle = space.frame(foot));
    this.foot = ankle.parent === space.frame(shin) ? ankle : new JointFrame(heap, foot, space.frame(shin));
    for (let frame = ankle.parent; frame instanceof JointFrame && this.foot !== ankle; frame = frame.parent)
      this.aboveAnkle.unshift(frame);
    this.toe = space.frame(toe);
    this.restingFoot = new Vec().copy(ankle.position);
    for (let frame = this.foot.parent; frame instanceof JointFrame && frame !== this.thigh; frame = frame.parent)
      this.aboveFoot.unshift(frame);
    this.sole = sole;
    this.heel = new Vec(sole.heel);
    this.ball = sole.ball && new Vec(sole.ball);
    this.hinge = new Hinge(this.thigh, this.knee, this.foot, fold);
    this.begin();
    this.length = this.fullReach.value || 1;
  }

  /** Starts the goal at the animated foot. */
  begin(): void {
    const { thigh, knee, foot, ankle, toe, toHeel, toBall, fullReach } = this;
    if (foot !== ankle) {
      foot.setPosition(ankle.position);
      foot.setRotation(ankle.rotation);
      foot.setScale(ankle.scale);
    }
    this.isSheared = foot === ankle && (isUneven(knee.parent) || isUneven(foot.parent));
    this.goal.add(foot.position, this.measureMiss());
    this.isUnloaded = false;
    this.footRotation.copy(foot.rotation);
    this.toeRotation.copy(toe.rotation);
    toHeel.subtract(foot.toOuter(toHeel, this.heel), foot.position);
    toBall.subtract(this.ball ? foot.toOuter(toBall, this.ball) : toe.position, foot.position);
    fullReach.value = distance(thigh.position, knee.position).value;
    fullReach.value += distance(knee.position, foot.position).value;
    this.reach.value = distance(thigh.position, foot.position).value;
  }

  /** Turns the foot about the character's origin. */
  swivel(rotation: Quat): void {
    this.goal.rotate(rotation, this.goal);
    this.toeRotation.multiply(rotation, this.toeRotation);
    this.turnAtAnkle(rotation);
  }

  /** Turns the foot and its toes about the ball. */
  pivot(rotation: Quat): void {
    this.toeRotation.multiply(rotation, this.toeRotation);
    this.turnAtBall(rotation);
  }

  /** Moves its frames with the hip, which is quicker than working them out again. */
  rise(by: Real): void {
    this.thigh.position.y += by.value;
    this.knee.position.y += by.value;
    this.foot.position.y += by.value;
  }

  measureLifts(): void {
    const { goal, sole } = this;
    this.heelLift.value = (goal.y + this.toHeel.y - sole.heelHeight) / this.length;
    this.ballLift.value = (goal.y + this.toBall.y - sole.ballHeight) / this.length;
  }

  /** Call it with the frames up to date after `bend`. It makes up for the shear that the bending has changed. */
  aimAgain(): void {
    const { goal } = this;
    goal.add(goal, this.miss).subtract(goal, this.measureMiss());
  }

  /**
   * Call it once the goal is chosen, with the time since the last pose. It lifts the heel if that helps, and returns how
   * far the hip must still drop for a planted foot to get there.
   */
  stretch(state: State, seconds: Real): Real {
    this.measureLifts();
    this.goal.subtract(this.goal, this.miss);
    const height = Math.min(this.heelLift.value, this.ballLift.value);
    const contact = height < AIRBORNE && !this.isUnloaded ? Math.min(1, (AIRBORNE - height) / (AIRBORNE - PLANTED)) : 0;
    this.contact.value = contact * contact * (3 - 2 * contact);
    // The knee gives way less and less. With a hard limit it would straighten in one frame, and stop dead.
    const slack = STRAIGHTENING * (this.fullReach.value - this.reach.value);
    const excess = distance(this.thigh.position, this.goal).value - this.reach.value;
    if (excess > 0) this.reach.value += (slack * excess) / (slack + excess);
    this.liftHeel(state, seconds);
    const { x, y, z } = point.subtract(this.thigh.position, this.goal);
    const drop = y - Math.sqrt(Math.max(0, this.reach.value * this.reach.value - x * x - z * z));
    amount.value = drop > 0 ? this.contact.value * Math.min(drop, DEEPEST_DROP * this.length) : 0;
    return amount;
  }

  /** Bends the leg to its goal, and writes it. Its thigh, knee and foot must be up to date with the hip. */
  bend(state: State, pose: Address): void {
    const { goal, thigh, knee, foot, ankle, toe, reach } = this;
    // A foot in the air falls short before its knee locks.
    const furthest = reach.value + this.contact.value * (this.fullReach.value - reach.value);
    amount.value = furthest / length(point.subtract(goal, thigh.position)).value;
    if (amount.value < 1) goal.addScaled(thigh.position, point, amount);
    this.hinge.solve(foot.position, goal, ORIGIN);
    thigh.writeRotation(pose, WHOLE);
    knee.writeRotation(pose, WHOLE);
    this.carryFoot(pose);
    ankle.setRotation(this.footRotation);
    ankle.writeRotation(pose, WHOLE);
    if (state[this.pitch] === 0 || toe.parent !== ankle) return;
    // The toes stay flat under a lifted heel.
    toe.setRotation(this.toeRotation);
    toe.writeRotation(pose, WHOLE);
  }

  /** Call it when the thigh or the knee has turned. A foot that hangs from a control is moved to the end of the shin. */
  carryFoot(pose: Address): void {
    const { foot, ankle, aboveFoot, aboveAnkle } = this;
    for (let index = 0; index < aboveFoot.length; index++) aboveFoot[index]!.refresh();
    if (foot === ankle) return;
    foot.refresh();
    for (let index = 0; index < aboveAnkle.length; index++) aboveAnkle[index]!.refresh();
    ankle.setPosition(foot.position);
    ankle.writePosition(pose, WHOLE);
  }

  private measureMiss(): Vec {
    const { miss, toe } = this;
    miss.copy(ORIGIN);
    if (!this.isSheared) return miss;
    let frame: Frame = toe;
    for (; frame instanceof JointFrame && frame !== this.thigh.parent; frame = frame.parent)
      miss.rotate(frame.localRotation, miss.multiply(miss, frame.localScale)).add(miss, frame.localPosition);
    return miss.subtract(frame.toOuter(miss, miss), toe.position);
  }

  private turnAtBall(rotation: Quat): void {
    const { goal, toBall } = this;
    goal.add(goal, toBall);
    this.turnAtAnkle(rotation);
    goal.subtract(goal, toBall);
  }

  private turnAtAnkle(rotation: Quat): void {
    this.footRotation.multiply(rotation, this.footRotation);
    this.toHeel.rotate(rotation, this.toHeel);
    this.toBall.rotate(rotation, this.toBall);
  }

  /** How far a foot that trails out of reach should roll onto its ball, about `axis`. */
  private wantedPitch(): Real {
    const { goal, toBall } = this;
    const span = length(point.subtract(this.thigh.position, goal)).value;
    const behind = Math.min(1, dot(point, along.cross(axis, UP)).value / (BEHIND * this.length));
    // How much nearer the ankle comes for each radian. That falls to nothing as it lines up with the ball and the thigh.
    const gain = dot(along.cross(toBall, axis), point).value / span;
    const most = Math.min(MOST_HEEL_LIFT, gain / length(toBall).value);
    const wanted = (span - this.reach.value) / gain;
    const helps = behind > 0 && gain > 0 && wanted > 0;
    amount.value = helps ? (this.contact.value * behind * most * wanted) / Math.sqrt(most * most + wanted * wanted) : 0;
    return amount;
  }

  private liftHeel(state: State, seconds: Real): void {
    const { toBall, pitch } = this;
    axis.cross(toBall, this.toHeel).y = 0;
    axis.normalize();
    const most = HEEL_SPEED * seconds.value;
    amount.value = Math.max(state[pitch] - most, Math.min(state[pitch] + most, this.wantedPitch().value));
    if (seconds.value > 0) state[pitch] = amount.value || 0;
    amount.value = state[pitch];
    if (amount.value === 0) return;
    this.turnAtBall(turn.axisAngle(axis, amount));
  }
}

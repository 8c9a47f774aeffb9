import { distance, dot, Quat, Real, UP, Vec, WHOLE } from "../nodes/controllers/kit/geometry.ts";
import { type Drive, FULL_STIFFNESS } from "../nodes/physics/ragdoll/drives.ts";
import type { Body } from "../nodes/physics/ragdoll/read-ragdoll.ts";
import { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { BodyPlan, EngineBody, EngineJoint } from "./engine.ts";
import { clampTurn, holdTurn } from "./joint-range.ts";
import type { Load } from "./plan-bodies.ts";

/** Flesh slows even a weak joint: by so many times its speed in a second. */
const FLESH_DAMPING = 2;
/**
 * A limp joint has friction, without which a fallen body creeps and rocks for seconds. It is a strong damper whose
 * torque is capped, at this share of the most that gravity can put on the joint.
 */
const FRICTION_SHARE = 0.12;
const FRICTION_DAMPING = 60;
/** In newton metres: as good as no limit. */
const ANY_TORQUE = 1e12;
/** A spring pulls no harder than one of full strength does at so many radians from its target. */
const MOST_PULL = 0.1;
/** In metres. An anchor that the animation has moved by less stays, so that a resting body can sleep. */
const ANCHOR_SLACK = 0.002;
/** The stiffness of a spring that the engine has yet to be given. */
const UNSET = -0.5;

// Where a limb's numbers are in its row. As fields they would each be an object, which a physics step leaves out of the
// processor's cache.
/** In the engine's world, after the last step. */
const POSE = 0;
const FROM = 7;
const TO = 10;
const RADIUS = 13;
const PARENT_FRAME = 14;
const CHILD_FRAME = 21;
const RANGE = 25;
const SLACK = 28;
/** Where its joint and its centre were when the ragdoll last stirred. */
const CALM_JOINT = 29;
const CALM_CENTRE = 32;
const LAST_TARGET = 35;
const SIZE = 39;
const LOAD = 40;
const BOOST = 41;
export const ROW_SIZE = 42;

const wanted = /* @__PURE__ */ new Rigid();
const placed = /* @__PURE__ */ new Rigid();
const parentFrame = /* @__PURE__ */ new Rigid();
const childFrame = /* @__PURE__ */ new Quat();
const range = /* @__PURE__ */ new Vec();
const target = /* @__PURE__ */ new Quat();
const lastTarget = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Quat();
const aimed = /* @__PURE__ */ new Quat();
const shown = /* @__PURE__ */ new Quat();
const NO_TURN = /* @__PURE__ */ new Quat();
const HALF = /* @__PURE__ */ new Real(0.5);
const amount = /* @__PURE__ */ new Real();
const point = /* @__PURE__ */ new Vec();
const other = /* @__PURE__ */ new Vec();

/** From a rotation in the parent's axes, the child's frame in the parent's, for the joint that was last loaded. */
function findTarget(rotation: Quat): Quat {
  target.relative(parentFrame.rotation, target.multiply(rotation, childFrame));
  // A motor that strains at a limit would push the joint past it.
  return clampTurn(target, range);
}

/** One body of a ragdoll while it is in an engine's world, with the joint to its parent. */
export class Limb<Collider> {
  readonly plan: BodyPlan;
  readonly body: EngineBody<Collider>;
  isSimulated = false;
  /** Its parent's index among the bodies, once it is joined. */
  parent = -1;
  /** A row for each of the ragdoll's limbs. */
  private readonly rows: Float64Array;
  private readonly at: number;
  private joint: EngineJoint | undefined = undefined;
  private isMirrored = false;
  private readonly spring = { stiffness: UNSET, damping: -0.5, mostTorque: 0.5 };
  private friction = 0.5;

  constructor(plan: BodyPlan, body: EngineBody<Collider>, pose: Rigid, rows: Float64Array, index: number) {
    this.plan = plan;
    this.body = body;
    this.rows = rows;
    const at = (this.at = ROW_SIZE * index);
    pose.store(rows, at + POSE);
    plan.from.store(rows, at + FROM);
    plan.to.store(rows, at + TO);
    rows[at + RADIUS] = plan.radius;
  }

  /** In the engine's world. The result is reused. */
  get pose(): Rigid {
    placed.position.load(this.rows, this.at + POSE);
    placed.rotation.load(this.rows, this.at + POSE + 3);
    return placed;
  }

  /** In its own axes. The result is reused. */
  get centre(): Vec {
    return other.lerp(point.load(this.rows, this.at + FROM), other.load(this.rows, this.at + TO), HALF);
  }

  /** Joins it where it is now. */
  join(parent: Limb<Collider>, { limits, parent: index }: Body, load: Load, size: number, isMirrored: boolean): void {
    const { rows, at } = this;
    this.parent = index;
    this.isMirrored = isMirrored;
    this.friction = FRICTION_SHARE * load.torque * size ** 4;
    rows[at + SIZE] = size;
    rows[at + LOAD] = load.inertia * size ** 5;
    rows[at + BOOST] = load.boost;
    for (const [axis, radians] of limits.reach.toArray().entries()) rows[at + RANGE + axis] = Math.tan(radians / 2);
    const [inParent, inChild] = [new Rigid(), new Rigid()];
    inParent.rotation.copy(limits.parentFrame);
    inChild.rotation.copy(limits.childFrame);
    if (isMirrored) for (const frame of [inParent, inChild]) frame.mirror();
    inParent.position.copy(wanted.relative(wanted.copy(parent.pose), this.pose).position);
    inParent.store(rows, at + PARENT_FRAME);
    inChild.rotation.store(rows, at + CHILD_FRAME);
    this.joint = this.body.join(parent.body, {
      parentFrame: inParent,
      childFrame: inChild.rotation,
      reach: limits.reach,
    });
  }

  /** @param followsOn Whether the step before had a target too, from which this one's speed is known. */
  drive(drive: Drive, step: { readonly seconds: number }, followsOn: boolean): void {
    const { joint, spring, rows, at } = this;
    if (!joint) return;
    this.loadJoint();
    amount.value = rows[at + SIZE]!;
    wanted.copy(drive.target).position.scale(wanted.position, amount);
    if (this.isMirrored) wanted.mirror();
    // The joints between two bodies are animated, and move this one's.
    if (distance(wanted.position, parentFrame.position).value > ANCHOR_SLACK * amount.value) {
      parentFrame.position.copy(wanted.position).store(rows, at + PARENT_FRAME);
      joint.setParentFrame(parentFrame);
    }
    const load = rows[at + LOAD]!;
    const rate = FULL_STIFFNESS * rows[at + BOOST]! * drive.strength;
    const stiffness = load * rate;
    const damping = load * (rate > 0 ? FLESH_DAMPING + 2 * drive.dampingRatio * Math.sqrt(rate) : FRICTION_DAMPING);
    // A limp joint's target may have been any pose, so the change from it is no speed.
    const hasSpeed = followsOn && spring.stiffness !== 0;
    const isChanged = stiffness !== spring.stiffness || damping !== spring.damping;
    if (isChanged) {
      spring.stiffness = stiffness;
      spring.damping = damping;
      spring.mostTorque = rate > 0 ? ANY_TORQUE : this.friction;
      joint.setSpring(spring);
    }
    findTarget(wanted.rotation);
    if (hasSpeed) lastTarget.load(rows, at + LAST_TARGET);
    else lastTarget.copy(target);
    target.store(rows, at + LAST_TARGET);
    if (!isChanged && stiffness === 0) return;
    turn.multiply(target, turn.invert(lastTarget));
    amount.value = stiffness > 0 ? (turn.w < 0 ? -2 : 2) / step.seconds : 0;
    point.scale(turn, amount);
    // The target stands still through the solver's substeps, so one for the step's end would pull the joint ahead.
    aimed.nlerp(lastTarget, target, HALF);
    if (stiffness > 0) {
      // A spring that was let loose on a far target would throw the whole body into the air.
      shown.multiply(shown.load(rows, ROW_SIZE * this.parent + POSE + 3), parentFrame.rotation);
      shown.relative(shown, turn.multiply(turn.load(rows, at + POSE + 3), childFrame));
      turn.multiply(shown, turn.invert(lastTarget));
      const behind = 2 * Math.acos(Math.min(1, Math.abs(turn.w)));
      amount.value = 1 - MOST_PULL / Math.min(1, drive.strength) / behind;
      if (amount.value > 0) aimed.multiply(turn.slerp(NO_TURN, turn, amount), aimed);
      // This keeps w from going below 0.
      aimed.nlerp(NO_TURN, aimed, WHOLE);
    }
    joint.aim(aimed, point);
  }

  /** @param parent The animation's last pose of its parent, so that the motor's first step knows its speed. */
  launch(pose: Rigid, parent: Rigid | undefined, velocity: Vec, spin: Vec): void {
    const { rows, at } = this;
    pose.store(rows, at + POSE);
    this.body.launch(pose, velocity, spin);
    if (!parent) return;
    this.loadJoint();
    findTarget(wanted.relative(parent, pose).rotation).store(rows, at + LAST_TARGET);
    rows[at + SLACK] = Math.PI;
    this.spring.stiffness = UNSET;
  }

  /** Takes its pose from the engine. */
  read(out: Rigid): Rigid {
    this.body.read(out);
    out.store(this.rows, this.at + POSE);
    return out;
  }

  /** Moves a pose of this body onto its joint in a pose of its parent, and turns it back to its limits. */
  hangFrom(parent: Rigid, pose: Rigid): void {
    const { rows, at } = this;
    this.loadJoint();
    parent.toOuter(pose.position, parentFrame.position);
    shown.multiply(parent.rotation, parentFrame.rotation);
    turn.relative(shown, turn.multiply(pose.rotation, childFrame));
    amount.value = rows[at + SLACK]!;
    if (holdTurn(turn, range, amount)) pose.rotation.multiply(shown.multiply(shown, turn), turn.invert(childFrame));
    rows[at + SLACK] = amount.value;
  }

  /** Brings a height down to the bottom of its capsule in a pose, if that is lower. */
  lowerTo(height: Real, { position, rotation }: Rigid): void {
    const { rows, at } = this;
    const up = other.unrotate(rotation, UP);
    const from = dot(up, point.load(rows, at + FROM)).value;
    const to = dot(up, point.load(rows, at + TO)).value;
    height.value = Math.min(height.value, position.y + Math.min(from, to) - rows[at + RADIUS]!);
  }

  /** Whether it has moved by more than so many metres since `calmDown`. */
  hasStirred(by: Real): boolean {
    const { rows, at, pose } = this;
    if (distance(pose.position, point.load(rows, at + CALM_JOINT)).value > by.value) return true;
    return distance(pose.toOuter(other, this.centre), point.load(rows, at + CALM_CENTRE)).value > by.value;
  }

  calmDown(): void {
    const { rows, at, pose } = this;
    pose.position.store(rows, at + CALM_JOINT);
    pose.toOuter(other, this.centre).store(rows, at + CALM_CENTRE);
  }

  private loadJoint(): void {
    const { rows, at } = this;
    parentFrame.position.load(rows, at + PARENT_FRAME);
    parentFrame.rotation.load(rows, at + PARENT_FRAME + 3);
    childFrame.load(rows, at + CHILD_FRAME);
    range.load(rows, at + RANGE);
  }
}

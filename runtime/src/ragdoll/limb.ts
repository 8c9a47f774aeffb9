import { distance, Quat, Real, Vec, WHOLE } from "../nodes/controllers/kit/geometry.ts";
import { type Drive, FULL_STIFFNESS } from "../nodes/physics/ragdoll/drives.ts";
import type { Body } from "../nodes/physics/ragdoll/read-ragdoll.ts";
import { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { BodyPlan, EngineBody, EngineJoint } from "./engine.ts";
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
const MOST_PULL = 0.13;
/** In metres. An anchor that the animation has moved by less stays, so that a resting body can sleep. */
const ANCHOR_SLACK = 0.002;

const wanted = /* @__PURE__ */ new Rigid();
const target = /* @__PURE__ */ new Quat();
const turn = /* @__PURE__ */ new Quat();
const aimed = /* @__PURE__ */ new Quat();
const shown = /* @__PURE__ */ new Quat();
const excess = /* @__PURE__ */ new Real();
const NO_TURN = /* @__PURE__ */ new Quat();
const perSecond = /* @__PURE__ */ new Real();
const MID_STEP = /* @__PURE__ */ new Real(0.5);
const point = /* @__PURE__ */ new Vec();

/** One body of a ragdoll while it is in an engine's world, with the joint to its parent. */
export class Limb<Collider> {
  readonly plan: BodyPlan;
  readonly body: EngineBody<Collider>;
  readonly centre: Vec;
  /** In the engine's world, after the last step. */
  readonly pose = new Rigid();
  isSimulated = false;
  /** Its parent's index among the bodies, once it is joined. */
  parent = -1;
  private joint: EngineJoint | undefined = undefined;
  private readonly parentFrame = new Rigid();
  private parentPose = this.pose;
  private readonly childFrame = new Rigid();
  private readonly spring = { stiffness: -0.5, damping: -0.5, mostTorque: 0.5 };
  /** The tangent of half of each limit. */
  private reach = new Vec();
  private readonly lastTarget = new Quat();
  private readonly size = new Real();
  private isMirrored = false;
  private load = 0.5;
  private boost = 0.5;
  private friction = 0.5;
  /** Where its joint and its centre were when the ragdoll last stirred. */
  private readonly calmJoint = new Vec();
  private readonly calmCentre = new Vec();

  constructor(plan: BodyPlan, body: EngineBody<Collider>, pose: Rigid) {
    this.plan = plan;
    this.body = body;
    this.centre = new Vec().lerp(plan.from, plan.to, new Real(0.5));
    this.pose.copy(pose);
  }

  /** Joins it where it is now. */
  join(parent: Limb<Collider>, { limits, parent: index }: Body, load: Load, size: number, isMirrored: boolean): void {
    const { parentFrame, childFrame } = this;
    [this.size.value, this.load, this.boost, this.isMirrored] = [
      size,
      load.inertia * size ** 5,
      load.boost,
      isMirrored,
    ];
    this.parent = index;
    this.parentPose = parent.pose;
    this.friction = FRICTION_SHARE * load.torque * size ** 4;
    this.reach = new Vec(limits.reach.toArray().map((radians) => Math.tan(radians / 2)));
    parentFrame.rotation.copy(limits.parentFrame);
    childFrame.rotation.copy(limits.childFrame);
    if (isMirrored) for (const frame of [parentFrame, childFrame]) frame.mirror();
    parentFrame.position.copy(wanted.relative(parent.pose, this.pose).position);
    this.joint = this.body.join(parent.body, { parentFrame, childFrame: childFrame.rotation, reach: limits.reach });
  }

  /** @param followsOn Whether the step before had a target too, from which this one's speed is known. */
  drive(drive: Drive, step: { readonly seconds: number }, followsOn: boolean): void {
    const { joint, parentFrame, spring, load } = this;
    if (!joint) return;
    wanted.copy(drive.target).position.scale(wanted.position, this.size);
    if (this.isMirrored) wanted.mirror();
    // The joints between two bodies are animated, and move this one's.
    if (distance(wanted.position, parentFrame.position).value > ANCHOR_SLACK * this.size.value) {
      parentFrame.position.copy(wanted.position);
      joint.setParentFrame(parentFrame);
    }
    const rate = FULL_STIFFNESS * this.boost * drive.strength;
    const stiffness = load * rate;
    const damping = load * (rate > 0 ? FLESH_DAMPING + 2 * drive.dampingRatio * Math.sqrt(rate) : FRICTION_DAMPING);
    const isChanged = stiffness !== spring.stiffness || damping !== spring.damping;
    if (isChanged) {
      spring.stiffness = stiffness;
      spring.damping = damping;
      spring.mostTorque = rate > 0 ? ANY_TORQUE : this.friction;
      joint.setSpring(spring);
    }
    const { lastTarget } = this;
    this.findTarget(wanted.rotation);
    if (!followsOn) lastTarget.copy(target);
    if (isChanged || stiffness > 0) {
      turn.multiply(target, turn.invert(lastTarget));
      perSecond.value = stiffness > 0 ? (turn.w < 0 ? -2 : 2) / step.seconds : 0;
      // The target stands still through the solver's substeps, so one for the step's end would pull the joint ahead.
      point.scale(turn, perSecond);
      aimed.nlerp(lastTarget, target, MID_STEP);
      if (stiffness > 0) {
        // A spring that was let loose on a far target would throw the whole body into the air.
        shown.multiply(this.parentPose.rotation, parentFrame.rotation);
        shown.relative(shown, turn.multiply(this.pose.rotation, this.childFrame.rotation));
        turn.multiply(shown, turn.invert(lastTarget));
        const behind = 2 * Math.acos(Math.min(1, Math.abs(turn.w)));
        excess.value = 1 - MOST_PULL / Math.min(1, drive.strength) / behind;
        if (excess.value > 0) aimed.multiply(turn.slerp(NO_TURN, turn, excess), aimed);
        // This keeps w from going below 0.
        aimed.nlerp(NO_TURN, aimed, WHOLE);
      }
      joint.aim(aimed, point);
      this.body.wake();
    }
    lastTarget.copy(target);
  }

  /** Takes the animation's last pose as the target so far, so that the motor's first step knows its speed. */
  startFrom(parent: Rigid): void {
    this.lastTarget.copy(this.findTarget(wanted.relative(parent, this.pose).rotation));
  }

  /** From a rotation in the parent's axes, the child's frame in the parent's. The result is reused. */
  private findTarget(rotation: Quat): Quat {
    target.relative(this.parentFrame.rotation, target.multiply(rotation, this.childFrame.rotation));
    // A motor that strains at a limit would push the joint past it.
    const { x, y, z } = this.reach;
    const w = (target.w < 0 ? -1 : 1) * Math.max(1e-6, Math.abs(target.w));
    target.x = Math.max(-x, Math.min(x, target.x / w));
    target.y = Math.max(-y, Math.min(y, target.y / w));
    target.z = Math.max(-z, Math.min(z, target.z / w));
    target.w = 1;
    return target.normalize();
  }

  /** Whether it has moved by more than so many metres since `calmDown`. */
  hasStirred(by: Real): boolean {
    if (distance(this.pose.position, this.calmJoint).value > by.value) return true;
    return distance(this.pose.toOuter(point, this.centre), this.calmCentre).value > by.value;
  }

  calmDown(): void {
    this.calmJoint.copy(this.pose.position);
    this.pose.toOuter(this.calmCentre, this.centre);
  }
}

// All that a ragdoll needs of a physics engine. Every value is in the engine's own world, and is reused after the call.
import type { Quat, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Capsule } from "../nodes/physics/ragdoll/read-ragdoll.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";

/** A body's origin is its joint, and its capsule is in that joint's axes. */
export interface BodyPlan extends Capsule {
  readonly name: string;
  readonly mass: number;
  /** About any axis through its centre. */
  readonly inertia: number;
  /** Of the whole ragdoll: how far its furthest end is from its top joint. */
  readonly extent: number;
}

/** The two frames are the same in the middle of the limits. The child's is at its origin. */
export interface JointPlan {
  readonly parentFrame: Rigid;
  readonly childFrame: Quat;
  /** The radians that it may turn each way, about X, Y and Z. */
  readonly reach: Vec;
}

/** A spring in newton metres, for each radian and for each radian a second. */
export interface Spring {
  readonly stiffness: number;
  readonly damping: number;
  readonly mostTorque: number;
}

/** While its spring has any stiffness, its child does not sleep. */
export interface EngineJoint {
  setParentFrame(frame: Rigid): void;
  setSpring(spring: Spring): void;
  /** Gives the child's frame in the parent's, with w ≥ 0, and its spin in radians a second about the parent's axes. */
  aim(target: Quat, spin: Vec): void;
}

export interface EngineBody<Collider = unknown> {
  /** What the engine's queries give for it. */
  readonly collider: Collider;
  /** One that is not simulated goes where `moveTo` says, whatever is in its way. */
  setSimulated(isSimulated: boolean): void;
  /** The velocity is that of its centre. */
  launch(pose: Rigid, velocity: Vec, spin: Vec): void;
  moveTo(pose: Rigid): void;
  read(out: Rigid): void;
  /** Of its centre. */
  readVelocity(out: Vec): void;
  push(impulse: Vec, point: Vec): void;
  /** The two no longer collide. */
  join(parent: this, plan: JointPlan): EngineJoint;
  ignore(other: this): void;
  /** Removes its joints too. Children are disposed before their parents. */
  dispose(): void;
}

export interface Engine<Collider = unknown> {
  /** Whether its world is the instance's with X negated. */
  readonly isMirrored: boolean;
  /** The step that is about to run, or has just run. */
  readonly step: { readonly seconds: number };
  /** It starts as not simulated. */
  addBody(plan: BodyPlan, pose: Rigid): EngineBody<Collider>;
}

/** These make a body lie still, where a bare capsule would roll and slide. */
export const FRICTION = 0.8;
export const SPIN_DAMPING = 1.5;

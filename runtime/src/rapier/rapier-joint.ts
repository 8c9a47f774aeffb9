import type { ImpulseJoint, RigidBody, World } from "@dimforge/rapier3d-compat";
import { ORIGIN, type Quat, type Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { EngineJoint, JointPlan, Spring } from "../ragdoll/engine.ts";

/** Rapier's numbers for the turn about X, with Y and Z after it, and for a motor that works in forces. */
const ANGULAR_X = 3;
const FORCE_BASED = 1;

/** A ball joint has no public setters for its limits and motors, so this goes through Rapier's raw binding. */
export class RapierJoint implements EngineJoint {
  private readonly joint: ImpulseJoint;
  private readonly child: RigidBody;
  private readonly raw: World["impulseJoints"]["raw"];
  private spring: Spring = { stiffness: 0.5, damping: 0.5, mostTorque: 0.5 };

  constructor(world: World, joint: ImpulseJoint, child: RigidBody, { parentFrame, childFrame, reach }: JointPlan) {
    this.joint = joint;
    this.child = child;
    this.raw = world.impulseJoints.raw;
    this.setParentFrame(parentFrame);
    joint.setLocalFrame2(ORIGIN, childFrame);
    joint.setContactsEnabled(false);
    for (const [axis, radians] of reach.toArray().entries()) {
      this.raw.jointSetLimits(joint.handle, ANGULAR_X + axis, -radians, radians);
      this.raw.jointConfigureMotorModel(joint.handle, ANGULAR_X + axis, FORCE_BASED);
    }
  }

  setParentFrame({ position, rotation }: Rigid): void {
    this.joint.setLocalFrame1(position, rotation);
  }

  setSpring(spring: Spring): void {
    this.spring = spring;
    for (let axis = 0; axis < 3; axis++)
      this.raw.jointSetMotorMaxForce(this.joint.handle, ANGULAR_X + axis, spring.mostTorque);
  }

  aim(target: Quat, spin: Vec): void {
    const { raw } = this;
    const { handle } = this.joint;
    const { stiffness, damping } = this.spring;
    // Its targets are not Euler angles: each gives one part of the quaternion.
    raw.jointConfigureMotor(handle, ANGULAR_X, 2 * Math.asin(target.x), spin.x, stiffness, damping);
    raw.jointConfigureMotor(handle, ANGULAR_X + 1, 2 * Math.asin(target.y), spin.y, stiffness, damping);
    raw.jointConfigureMotor(handle, ANGULAR_X + 2, 2 * Math.asin(target.z), spin.z, stiffness, damping);
    this.child.wakeUp();
  }
}

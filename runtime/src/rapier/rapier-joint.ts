import type { ImpulseJoint, World } from "@dimforge/rapier3d-compat";
import { ORIGIN, type Quat } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { EngineJoint, JointPlan, Spring } from "../ragdoll/engine.ts";

/** Rapier's numbers for the turn about X, with Y and Z after it, and for a motor that works in forces. */
const ANGULAR_X = 3;
const FORCE_BASED = 1;

const angles = /* @__PURE__ */ new Float64Array(3);

/** A ball joint has no public setters for its limits and motors, so this goes through Rapier's raw binding. */
export class RapierJoint implements EngineJoint {
  private readonly joint: ImpulseJoint;
  private readonly raw: World["impulseJoints"]["raw"];
  private spring: Spring = { stiffness: 0.5, damping: 0.5 };
  private readonly lastAngles = new Float64Array(3);
  private hasAimed = false;

  constructor(world: World, joint: ImpulseJoint, { parentFrame, childFrame, reach }: JointPlan) {
    this.joint = joint;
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
  }

  aim({ x, y, z }: Quat, { seconds }: { readonly seconds: number }): void {
    const { lastAngles, spring } = this;
    // Its targets are not Euler angles: each gives one part of the quaternion.
    angles[0] = 2 * Math.asin(Math.max(-1, Math.min(1, x)));
    angles[1] = 2 * Math.asin(Math.max(-1, Math.min(1, y)));
    angles[2] = 2 * Math.asin(Math.max(-1, Math.min(1, z)));
    const isPowered = spring.stiffness > 0;
    for (let axis = 0; axis < 3; axis++) {
      const angle = angles[axis]!;
      const speed = this.hasAimed && isPowered && seconds > 0 ? (angle - lastAngles[axis]!) / seconds : 0;
      this.raw.jointConfigureMotor(this.joint.handle, ANGULAR_X + axis, angle, speed, spring.stiffness, spring.damping);
      lastAngles[axis] = angle;
    }
    this.hasAimed = isPowered;
  }
}

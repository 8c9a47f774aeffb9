import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { ConstraintAxis, HavokPhysicsWithBindings, HP_ConstraintId, Vector3 } from "@babylonjs/havok";
import { type Quat, SIDE, UP, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { EngineJoint, JointPlan, Spring } from "../ragdoll/engine.ts";
import { constraintId } from "./handles.ts";

/** A motor turns at twice the speed that it is given, as measured with Havok 1.3.14. */
const SPIN_UNITS = 0.5;
const angles = /* @__PURE__ */ new Float64Array(6);

const listOf = ({ x, y, z }: Vec): Vector3 => [x, y, z];
const axesOf = (frame: Quat) => [listOf(new Vec().rotate(frame, SIDE)), listOf(new Vec().rotate(frame, UP))] as const;

/**
 * Havok limits the twist's part of the rotation vector, which lets a joint twist further the more that it swings. The
 * limit is set to be nearly right at the widest swing, and so is a little tight at none.
 */
function reachOf({ reach: { x, y, z } }: JointPlan): number[] {
  const half = Math.min(1, Math.max(y, z) / 2);
  return [half > 0 ? x * (half / Math.tan(half)) ** 0.9 : x, y, z];
}

export class HavokJoint implements EngineJoint {
  private readonly havok: HavokPhysicsWithBindings;
  private readonly id: HP_ConstraintId;
  private readonly axes: readonly ConstraintAxis[];

  constructor(havok: HavokPhysicsWithBindings, constraint: PhysicsConstraint, plan: JointPlan) {
    const { ConstraintAxis: Axis, ConstraintAxisLimitMode: Mode } = havok;
    const id = (this.id = constraintId(constraint));
    this.havok = havok;
    this.axes = [Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z];
    this.setParentFrame(plan.parentFrame);
    havok.HP_Constraint_SetAnchorInChild(id, [0, 0, 0], ...axesOf(plan.childFrame));
    for (const axis of [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z])
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LOCKED);
    for (const [index, radians] of reachOf(plan).entries()) {
      const axis = this.axes[index]!;
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LIMITED);
      havok.HP_Constraint_SetAxisMinLimit(id, axis, -radians);
      havok.HP_Constraint_SetAxisMaxLimit(id, axis, radians);
      havok.HP_Constraint_SetAxisMotorType(id, axis, havok.ConstraintMotorType.SPRING_FORCE);
    }
  }

  setParentFrame({ position, rotation }: Rigid): void {
    this.havok.HP_Constraint_SetAnchorInParent(this.id, listOf(position), ...axesOf(rotation));
  }

  setSpring({ stiffness, damping, mostTorque }: Spring): void {
    const { havok, id, axes } = this;
    for (let axis = 0; axis < 3; axis++) {
      havok.HP_Constraint_SetAxisMotorStiffness(id, axes[axis]!, stiffness);
      havok.HP_Constraint_SetAxisMotorDamping(id, axes[axis]!, damping);
      havok.HP_Constraint_SetAxisMotorMaxForce(id, axes[axis]!, mostTorque);
    }
  }

  aim(target: Quat, spin: Vec): void {
    const { havok, id, axes } = this;
    // Its targets are not Euler angles, and are not documented. These formulas fit where the motors settle.
    const { x, y, z, w } = target;
    const cosX = Math.sqrt(1 - x * x);
    const cosY = Math.sqrt(1 - y * y);
    const cosZ = Math.sqrt(1 - z * z);
    angles[0] = 2 * Math.atan2(x * cosY, w * cosZ);
    angles[1] = 2 * Math.atan2(y * cosX, w * cosZ);
    angles[2] = 2 * Math.atan2(z * cosX, w * cosY);
    spin.store(angles, 3);
    for (let axis = 0; axis < 3; axis++) {
      havok.HP_Constraint_SetAxisMotorPositionTarget(id, axes[axis]!, angles[axis]!);
      havok.HP_Constraint_SetAxisMotorVelocityTarget(id, axes[axis]!, angles[3 + axis]! * SPIN_UNITS);
    }
  }
}

import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { ConstraintAxis, HavokPhysicsWithBindings, HP_ConstraintId, Vector3 } from "@babylonjs/havok";
import { type Quat, SIDE, UP, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { EngineJoint, JointPlan, Spring } from "../ragdoll/engine.ts";
import { constraintId } from "./handles.ts";

/** In newton metres: as good as no limit. */
const MOST_TORQUE = 1e12;

const angles = /* @__PURE__ */ new Float64Array(3);

const listOf = ({ x, y, z }: Vec): Vector3 => [x, y, z];
const axesOf = (frame: Quat) => [listOf(new Vec().rotate(frame, SIDE)), listOf(new Vec().rotate(frame, UP))] as const;

export class HavokJoint implements EngineJoint {
  private readonly havok: HavokPhysicsWithBindings;
  private readonly id: HP_ConstraintId;
  private readonly axes: readonly ConstraintAxis[];
  private readonly lastAngles = new Float64Array(3);
  private isPowered = false;
  private hasAimed = false;

  constructor(havok: HavokPhysicsWithBindings, constraint: PhysicsConstraint, plan: JointPlan) {
    const { ConstraintAxis: Axis, ConstraintAxisLimitMode: Mode } = havok;
    const id = (this.id = constraintId(constraint));
    this.havok = havok;
    this.axes = [Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z];
    this.setParentFrame(plan.parentFrame);
    havok.HP_Constraint_SetAnchorInChild(id, [0, 0, 0], ...axesOf(plan.childFrame));
    for (const axis of [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z])
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LOCKED);
    for (const [index, radians] of plan.reach.toArray().entries()) {
      const axis = this.axes[index]!;
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LIMITED);
      havok.HP_Constraint_SetAxisMinLimit(id, axis, -radians);
      havok.HP_Constraint_SetAxisMaxLimit(id, axis, radians);
      havok.HP_Constraint_SetAxisMotorType(id, axis, havok.ConstraintMotorType.SPRING_FORCE);
      havok.HP_Constraint_SetAxisMotorMaxForce(id, axis, MOST_TORQUE);
    }
  }

  setParentFrame({ position, rotation }: Rigid): void {
    this.havok.HP_Constraint_SetAnchorInParent(this.id, listOf(position), ...axesOf(rotation));
  }

  setSpring({ stiffness, damping }: Spring): void {
    const { havok, id, axes } = this;
    this.isPowered = stiffness > 0;
    for (let axis = 0; axis < 3; axis++) {
      havok.HP_Constraint_SetAxisMotorStiffness(id, axes[axis]!, stiffness);
      havok.HP_Constraint_SetAxisMotorDamping(id, axes[axis]!, damping);
    }
  }

  aim({ x, y, z, w }: Quat, { seconds }: { readonly seconds: number }): void {
    const { havok, id, axes, lastAngles, isPowered } = this;
    angles[0] = 2 * Math.atan2(x, w);
    angles[1] = 2 * Math.atan2(y, w);
    angles[2] = 2 * Math.atan2(z, w);
    for (let axis = 0; axis < 3; axis++) {
      const angle = angles[axis]!;
      const speed = this.hasAimed && isPowered && seconds > 0 ? (angle - lastAngles[axis]!) / seconds : 0;
      havok.HP_Constraint_SetAxisMotorPositionTarget(id, axes[axis]!, angle);
      havok.HP_Constraint_SetAxisMotorVelocityTarget(id, axes[axis]!, speed);
      lastAngles[axis] = angle;
    }
    this.hasAimed = isPowered;
  }
}

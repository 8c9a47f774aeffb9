import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { HP_BodyId, HP_ConstraintId, Vector3 } from "@babylonjs/havok";
import { ORIGIN, type Quat, SIDE, UP, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import type { EngineJoint, JointPlan, Spring } from "../ragdoll/engine.ts";
import { bodyId, constraintId, type Havok } from "./handles.ts";

/** A motor turns at twice the speed that it is given, as measured with Havok 1.3.14. */
const SPIN_UNITS = 0.5;
/** Havok's number for the turn about X, with Y and Z after it. */
const ANGULAR_X = 3;
/** A target that has changed by less, as a hinge's do on two axes, is not sent. In an angle, it is a tenth of a degree. */
const LEAST_CHANGE = 0.001;

const wanted = /* @__PURE__ */ new Float64Array(6);
const direction = /* @__PURE__ */ new Vec();
const pivot: Vector3 = [0.5, 0.5, 0.5];
const axisX: Vector3 = [0.5, 0.5, 0.5];
const axisY: Vector3 = [0.5, 0.5, 0.5];

function fill(list: Vector3, { x, y, z }: Vec): void {
  list[0] = x;
  list[1] = y;
  list[2] = z;
}

function fillAnchor(position: Vec, rotation: Quat): void {
  fill(pivot, position);
  fill(axisX, direction.rotate(rotation, SIDE));
  fill(axisY, direction.rotate(rotation, UP));
}

/**
 * Havok limits the twist's part of the rotation vector, which lets a joint twist further the more that it swings. The
 * limit is set to be nearly right at the widest swing, and so is a little tight at none.
 */
function reachOf({ reach: { x, y, z } }: JointPlan): number[] {
  const half = Math.min(1, Math.max(y, z) / 2);
  return [half > 0 ? x * (half / Math.tan(half)) ** 0.9 : x, y, z];
}

export class HavokJoint implements EngineJoint {
  private readonly havok: Havok;
  private readonly id: HP_ConstraintId;
  private readonly handle: bigint;
  private readonly child: HP_BodyId;
  /** The targets that Havok has: the tangent of half of each angle, and then each speed. */
  private readonly sent = [Infinity, Infinity, Infinity, Infinity, Infinity, Infinity];
  private isPowered = false;

  constructor(havok: Havok, constraint: PhysicsConstraint, child: PhysicsBody, plan: JointPlan) {
    const { ConstraintAxis: Axis, ConstraintAxisLimitMode: Mode } = havok;
    const id = (this.id = constraintId(constraint));
    this.havok = havok;
    this.handle = id[0];
    this.child = bodyId(child);
    const axes = [Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z];
    this.setParentFrame(plan.parentFrame);
    fillAnchor(ORIGIN, plan.childFrame);
    havok.HP_Constraint_SetAnchorInChild(id, pivot, axisX, axisY);
    for (const axis of [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z])
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LOCKED);
    for (const [index, radians] of reachOf(plan).entries()) {
      const axis = axes[index]!;
      havok.HP_Constraint_SetAxisMode(id, axis, Mode.LIMITED);
      havok.HP_Constraint_SetAxisMinLimit(id, axis, -radians);
      havok.HP_Constraint_SetAxisMaxLimit(id, axis, radians);
      havok.HP_Constraint_SetAxisMotorType(id, axis, havok.ConstraintMotorType.SPRING_FORCE);
    }
  }

  setParentFrame({ position, rotation }: Rigid): void {
    fillAnchor(position, rotation);
    this.havok.HP_Constraint_SetAnchorInParent(this.id, pivot, axisX, axisY);
  }

  setSpring({ stiffness, damping, mostTorque }: Spring): void {
    const { havok, handle, child } = this;
    for (let axis = ANGULAR_X; axis < ANGULAR_X + 3; axis++) {
      havok._HP_Constraint_SetAxisMotorStiffness(handle, axis, stiffness);
      havok._HP_Constraint_SetAxisMotorDamping(handle, axis, damping);
      havok._HP_Constraint_SetAxisMotorMaxForce(handle, axis, mostTorque);
    }
    if (this.isPowered === stiffness > 0) return;
    this.isPowered = stiffness > 0;
    this.sent.fill(Infinity);
    // A new target does not wake a body.
    const { ALWAYS_ACTIVE, SIMULATION_CONTROLLED } = havok.ActivationControl;
    havok.HP_Body_SetActivationControl(child, this.isPowered ? ALWAYS_ACTIVE : SIMULATION_CONTROLLED);
    havok.HP_Body_SetActivationState(child, havok.ActivationState.ACTIVE);
  }

  aim({ x, y, z, w }: Quat, spin: Vec): void {
    const { havok, handle, sent } = this;
    // Its targets are not Euler angles, and are not documented. These formulas fit where the motors settle.
    const cosX = Math.sqrt(1 - x * x);
    const cosY = Math.sqrt(1 - y * y);
    const cosZ = Math.sqrt(1 - z * z);
    wanted[0] = (x * cosY) / (w * cosZ);
    wanted[1] = (y * cosX) / (w * cosZ);
    wanted[2] = (z * cosX) / (w * cosY);
    spin.store(wanted, 3);
    for (let axis = 0; axis < 3; axis++) {
      const tangent = wanted[axis]!;
      const speed = wanted[3 + axis]!;
      if (Math.abs(tangent - sent[axis]!) > LEAST_CHANGE) {
        sent[axis] = tangent;
        havok._HP_Constraint_SetAxisMotorPositionTarget(handle, ANGULAR_X + axis, 2 * Math.atan(tangent));
      }
      if (Math.abs(speed - sent[3 + axis]!) > LEAST_CHANGE) {
        sent[3 + axis] = speed;
        havok._HP_Constraint_SetAxisMotorVelocityTarget(handle, ANGULAR_X + axis, speed * SPIN_UNITS);
      }
    }
  }
}

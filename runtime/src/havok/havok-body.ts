import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { Physics6DoFConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import { PhysicsShapeCapsule, PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { distance, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import { type BodyPlan, type EngineBody, FRICTION, type JointPlan, SPIN_DAMPING } from "../ragdoll/engine.ts";
import { type Havok, pluginOf } from "./handles.ts";
import { HavokJoint } from "./havok-joint.ts";

interface Setting {
  readonly scene: Scene;
  readonly havok: Havok;
  readonly ignore?: readonly PhysicsBody[];
  readonly filterMembershipMask?: number | undefined;
  readonly filterCollideMask?: number;
}

/** As a share of the ragdoll's extent. A landing spins a body with less into the ground, within one step. */
const LEAST_GYRATION = 0.09;

const vectorOf = ({ x, y, z }: Vec) => new Vector3(x, y, z);

export class HavokBody implements EngineBody<PhysicsBody> {
  readonly collider: PhysicsBody;
  private readonly node: TransformNode;
  /** The node's own, which Babylon.js writes after each step. */
  private readonly position = new Vector3();
  private readonly rotation = new Quaternion();
  private readonly setting: Setting;
  private readonly constraints: Physics6DoFConstraint[] = [];

  constructor(setting: Setting, { name, from, to, radius, mass, inertia, extent }: BodyPlan, pose: Rigid) {
    const { scene, ignore = [], filterMembershipMask, filterCollideMask } = setting;
    this.setting = setting;
    this.node = new TransformNode(name, scene, false);
    this.node.position = this.position;
    this.node.rotationQuaternion = this.rotation;
    this.place(pose);
    const body = (this.collider = new PhysicsBody(this.node, PhysicsMotionType.ANIMATED, false, scene));
    const shape =
      distance(from, to).value > 1e-3 * radius
        ? new PhysicsShapeCapsule(vectorOf(from), vectorOf(to), radius, scene)
        : new PhysicsShapeSphere(vectorOf(from), radius, scene);
    shape.material = { friction: FRICTION, restitution: 0 };
    if (filterMembershipMask !== undefined) shape.filterMembershipMask = filterMembershipMask;
    if (filterCollideMask !== undefined) shape.filterCollideMask = filterCollideMask;
    body.shape = shape;
    // Havok takes the inertia of one kilogram.
    body.setMassProperties({
      mass,
      inertia: new Vector3().setAll(Math.max(inertia / mass, (LEAST_GYRATION * extent) ** 2)),
    });
    body.setAngularDamping(SPIN_DAMPING);
    for (const other of ignore) if (!other.isDisposed) this.constrain(other);
  }

  setSimulated(isSimulated: boolean): void {
    this.collider.setMotionType(isSimulated ? PhysicsMotionType.DYNAMIC : PhysicsMotionType.ANIMATED);
  }

  launch(pose: Rigid, velocity: Vec, spin: Vec): void {
    const { collider, node } = this;
    this.place(pose);
    collider.disablePreStep = false;
    pluginOf(this.setting.scene).setPhysicsBodyTransformation(collider, node);
    collider.disablePreStep = true;
    collider.setLinearVelocity(vectorOf(velocity));
    collider.setAngularVelocity(vectorOf(spin));
  }

  moveTo(pose: Rigid): void {
    this.copy(pose);
    this.collider.setTargetTransform(this.position, this.rotation);
  }

  read({ position, rotation }: Rigid): void {
    // Handing Babylon.js's vectors to `copy` would slow it down for every caller.
    const { position: at, rotation: turn } = this;
    position.x = at.x;
    position.y = at.y;
    position.z = at.z;
    rotation.x = turn.x;
    rotation.y = turn.y;
    rotation.z = turn.z;
    rotation.w = turn.w;
  }

  readVelocity(out: Vec): void {
    const { x, y, z } = this.collider.getLinearVelocity();
    out.copy(new Vec([x, y, z]));
  }

  push(impulse: Vec, point: Vec): void {
    this.collider.applyImpulse(vectorOf(impulse), vectorOf(point));
  }

  join(parent: this, plan: JointPlan): HavokJoint {
    return new HavokJoint(this.setting.havok, this.constrain(parent.collider), this.collider, plan);
  }

  ignore(other: this): void {
    this.constrain(other.collider);
  }

  dispose(): void {
    if (this.collider.isDisposed) return;
    const { shape } = this.collider;
    for (const constraint of this.constraints) constraint.dispose();
    this.node.dispose();
    shape?.dispose();
  }

  private copy({ position, rotation }: Rigid): void {
    this.position.set(position.x, position.y, position.z);
    this.rotation.set(rotation.x, rotation.y, rotation.z, rotation.w);
  }

  private place(pose: Rigid): void {
    this.copy(pose);
    this.node.computeWorldMatrix(true);
  }

  /** Until it is given limits it holds nothing, but it does turn contacts off. */
  private constrain(other: PhysicsBody): Physics6DoFConstraint {
    const constraint = new Physics6DoFConstraint({ collision: false }, [], this.setting.scene);
    other.addConstraint(this.collider, constraint);
    this.constraints.push(constraint);
    return constraint;
  }
}

import type RAPIER from "@dimforge/rapier3d-compat";
import type { Collider, JointAxesMask, RigidBody, World } from "@dimforge/rapier3d-compat";
import { distance, ORIGIN, Quat, Real, SIDE, UP, Vec } from "../nodes/controllers/kit/geometry.ts";
import type { Rigid } from "../nodes/physics/ragdoll/rigid.ts";
import { type BodyPlan, type EngineBody, FRICTION, type JointPlan, SPIN_DAMPING } from "../ragdoll/engine.ts";
import { RapierJoint } from "./rapier-joint.ts";

/** What is used of the Rapier module. */
export type Rapier = Pick<typeof RAPIER, "ColliderDesc" | "JointData" | "RigidBodyDesc" | "RigidBodyType">;

interface Setting {
  readonly rapier: Rapier;
  readonly world: World;
  readonly ignore: readonly Collider[];
  readonly collisionGroups: number | undefined;
}

/** A chain of joints needs more than the world's four. They are spent only on the ragdoll's island. */
const MORE_ITERATIONS = 8;
/** In metres: a falling body looks this far ahead, so that it does not land inside the floor. */
const LOOKAHEAD = 0.3;
const NO_AXES = 0 as JointAxesMask;

export class RapierBody implements EngineBody<Collider> {
  readonly collider: Collider;
  private readonly body: RigidBody;
  private readonly setting: Setting;

  constructor(setting: Setting, { from, to, radius, mass, inertia }: BodyPlan, { position, rotation }: Rigid) {
    const { rapier, world, ignore, collisionGroups } = setting;
    this.setting = setting;
    const body = rapier.RigidBodyDesc.kinematicPositionBased()
      .setTranslation(position.x, position.y, position.z)
      .setRotation(rotation)
      .setAngularDamping(SPIN_DAMPING)
      .setAdditionalSolverIterations(MORE_ITERATIONS)
      .setSoftCcdPrediction(LOOKAHEAD);
    this.body = world.createRigidBody(body);
    const { x, y, z } = new Vec().lerp(from, to, new Real(0.5));
    const shape = rapier.ColliderDesc.capsule(distance(from, to).value / 2, radius)
      .setTranslation(x, y, z)
      .setRotation(new Quat().arc(UP, new Vec().subtract(to, from)))
      .setMassProperties(mass, ORIGIN, new Vec([inertia, inertia, inertia]), new Quat())
      .setFriction(FRICTION);
    this.collider = world.createCollider(shape, this.body);
    if (collisionGroups !== undefined) this.collider.setCollisionGroups(collisionGroups);
    for (const other of ignore) if (other.isValid()) this.passThrough(other.parent()!);
  }

  setSimulated(isSimulated: boolean): void {
    const { Dynamic, KinematicPositionBased } = this.setting.rapier.RigidBodyType;
    this.body.setBodyType(isSimulated ? Dynamic : KinematicPositionBased, true);
    // It would otherwise have no mass until the next step, and a push before that would be lost.
    this.body.recomputeMassPropertiesFromColliders();
  }

  launch({ position, rotation }: Rigid, velocity: Vec, spin: Vec): void {
    this.body.setTranslation(position, true);
    this.body.setRotation(rotation, true);
    this.body.setLinvel(velocity, true);
    this.body.setAngvel(spin, true);
  }

  moveTo({ position, rotation }: Rigid): void {
    this.body.setNextKinematicTranslation(position);
    this.body.setNextKinematicRotation(rotation);
  }

  read({ position, rotation }: Rigid): void {
    this.body.translation(position);
    this.body.rotation(rotation);
  }

  readVelocity(out: Vec): void {
    out.copy(this.body.linvel());
  }

  push(impulse: Vec, point: Vec): void {
    this.body.applyImpulseAtPoint(impulse, point, true);
  }

  join(parent: this, plan: JointPlan): RapierJoint {
    const { rapier, world } = this.setting;
    const joint = world.createImpulseJoint(rapier.JointData.spherical(ORIGIN, ORIGIN), parent.body, this.body, true);
    return new RapierJoint(world, joint, this.body, plan);
  }

  ignore(other: this): void {
    this.passThrough(other.body);
  }

  dispose(): void {
    // A world that was freed has taken its bodies along.
    if (this.setting.world.bodies) this.setting.world.removeRigidBody(this.body);
  }

  /** A joint that holds nothing still turns contacts off, and takes none of the game's collision groups. */
  private passThrough(other: RigidBody): void {
    const { rapier, world } = this.setting;
    const free = rapier.JointData.generic(ORIGIN, ORIGIN, SIDE, NO_AXES);
    world.createImpulseJoint(free, other, this.body, false).setContactsEnabled(false);
  }
}

// Ordinary Rapier, with nothing of AnimGraph or React in it.
import RAPIER, { type Vector } from "@dimforge/rapier3d-compat";
import { colliderOf } from "../shared/rapier-collider.ts";
import { BODY_RADIUS, FLOOR, type Solid } from "../shared/scenery.ts";

/** The Jump clip flies under this gravity, and leaves the ground at this speed. */
const GRAVITY = 9.81;
const JUMP_SPEED = 2.616;
const HALF_HEIGHT = 0.9;
/** The gap that the controller keeps around the capsule. */
const SKIN = 0.02;
const HIGHEST_STEP = 0.3;
/** In metres a second. A jump on flat ground, or the drop from one stair to the next, is over before it is this fast. */
const FALLING_SPEED = 2.8;
/** A slow frame is split into steps, so that the capsule meets every stair. */
const LONGEST_STEP = 1 / 60;

export interface Capsule {
  readonly isFalling: boolean;
  /** How high the last jump would have the feet by now, over flat ground. */
  readonly jumpHeight: number;
  jump(): void;
  /** Goes as far along the ground as the level allows, and returns where the feet are then. */
  move(wanted: Vector, seconds: number): Vector;
}

/** Makes a world of these solids, and a character's capsule in the middle of it. */
export async function createCapsule(solids: readonly Solid[]): Promise<Capsule> {
  await RAPIER.init();
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(FLOOR.size / 2, 0.5, FLOOR.size / 2).setTranslation(0, -0.5, 0));
  for (const solid of solids) if (!solid.glows) world.createCollider(colliderOf(solid));

  const middle = HALF_HEIGHT + SKIN;
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(0, middle, 0));
  const collider = world.createCollider(RAPIER.ColliderDesc.capsule(HALF_HEIGHT - BODY_RADIUS, BODY_RADIUS), body);
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(HIGHEST_STEP, 0.1, false);
  controller.enableSnapToGround(HIGHEST_STEP);
  world.step();
  let [fallSpeed, sinceJump] = [0, Infinity];

  function step(x: number, z: number, seconds: number): void {
    const y = -(fallSpeed + (GRAVITY * seconds) / 2) * seconds;
    fallSpeed += GRAVITY * seconds;
    sinceJump += seconds;
    controller.computeColliderMovement(collider, { x, y, z });
    if (controller.computedGrounded() && y < 0) fallSpeed = 0;
    const [from, by] = [body.translation(), controller.computedMovement()];
    body.setNextKinematicTranslation({ x: from.x + by.x, y: from.y + by.y, z: from.z + by.z });
    world.timestep = seconds;
    world.step();
  }

  return {
    get isFalling() {
      return fallSpeed > FALLING_SPEED;
    },
    get jumpHeight() {
      return Math.max(0, sinceJump * (JUMP_SPEED - (GRAVITY * sinceJump) / 2));
    },
    jump() {
      [fallSpeed, sinceJump] = [-JUMP_SPEED, 0];
    },
    move(wanted, seconds) {
      const steps = Math.ceil(seconds / LONGEST_STEP);
      for (let count = 0; count < steps; count++) step(wanted.x / steps, wanted.z / steps, seconds / steps);
      const { x, y, z } = body.translation();
      return { x, y: y - middle, z };
    },
  };
}

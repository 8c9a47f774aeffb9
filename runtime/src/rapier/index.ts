import type { Collider, World } from "@dimforge/rapier3d-compat";
import type { Instance } from "../graph/instance/instance.ts";
import type { Engine } from "../ragdoll/engine.ts";
import { Ragdoll, type RagdollOptions } from "../ragdoll/ragdoll.ts";
import { type Rapier, RapierBody } from "./rapier-body.ts";

export type { Point, Ragdoll, RagdollOptions } from "../ragdoll/ragdoll.ts";

export interface RapierRagdollOptions extends RagdollOptions {
  /** The character's own capsule, or any other collider that the bodies must pass through. It must have a rigid body. */
  readonly ignore?: readonly Collider[];
  /** Rapier's collision groups, for every body. */
  readonly collisionGroups?: number;
  /** Set it for a left-handed Babylon.js scene, whose world is the instance's with X negated. */
  readonly leftHanded?: boolean;
}

/**
 * Simulates an instance's ragdoll in the game's own Rapier world. It throws if the graph has no ragdoll to activate.
 *
 * @param rapier The module that made the world.
 * @example
 * const ragdoll = attachRagdoll(hero, world, RAPIER);
 * hero.update(1 / 60);
 * binding.applyRootMotion();
 * ragdoll.beforeStep();
 * world.step();
 * ragdoll.afterStep();
 * binding.applyPose();
 */
export function attachRagdoll(
  instance: Instance,
  world: World,
  rapier: Rapier,
  options: RapierRagdollOptions = {},
): Ragdoll<Collider> {
  if (!(world as Partial<World> | undefined)?.impulseJoints || !(rapier as Partial<Rapier> | undefined)?.JointData)
    throw new TypeError("Pass the instance, Rapier's world, and then the Rapier module itself.");
  const { ignore = [], collisionGroups, leftHanded = false } = options;
  if (ignore.some((collider) => !collider.parent()))
    throw new TypeError(
      "A collider to ignore must have a rigid body. Give it a kinematic one, or use collisionGroups.",
    );
  const engine = {
    isMirrored: leftHanded,
    step: {
      get seconds() {
        return world.timestep;
      },
    },
    addBody: (...plan: Parameters<Engine["addBody"]>) =>
      new RapierBody({ rapier, world, ignore, collisionGroups }, ...plan),
  };
  return new Ragdoll(instance, engine, options);
}

import type { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Instance } from "../graph/instance/instance.ts";
import type { Engine } from "../ragdoll/engine.ts";
import { Ragdoll, type RagdollOptions } from "../ragdoll/ragdoll.ts";
import { havokOf, pluginOf } from "./handles.ts";
import { HavokBody } from "./havok-body.ts";
import { readIgnored } from "./ignored.ts";

export type { Point, Ragdoll, RagdollOptions } from "../ragdoll/ragdoll.ts";

export interface HavokRagdollOptions extends RagdollOptions {
  /**
   * The character's own capsule or controller, or any other that the ragdoll must pass through. A controller's shape
   * stops colliding with the ragdoll's `filterMembershipMask`, which is then `1 << 30` by default.
   */
  readonly ignore?: readonly (PhysicsBody | PhysicsCharacterController)[];
  /** These are set on every body's shape. */
  readonly filterMembershipMask?: number;
  readonly filterCollideMask?: number;
}

/**
 * Simulates an instance's ragdoll in a Babylon.js scene of either handedness, whose physics is Havok 1.3.12 or later.
 * The scene calls `beforeStep` and `afterStep` around each of its steps, and disposes the ragdoll with itself. It
 * throws if the graph has no ragdoll to activate.
 *
 * @example
 * const ragdoll = attachRagdoll(hero, scene);
 * scene.onBeforeAnimationsObservable.add(() => {
 *   hero.update(Math.min(engine.getDeltaTime() / 1000, 0.25));
 *   binding.applyRootMotion();
 * });
 * scene.onBeforeRenderObservable.add(() => binding.applyPose());
 */
export function attachRagdoll(
  instance: Instance,
  scene: Scene,
  options: HavokRagdollOptions = {},
): Ragdoll<PhysicsBody> {
  const havok = havokOf(scene);
  const physics = scene.getPhysicsEngine()!;
  const { hideFromControllers, ...ignored } = readIgnored(options.ignore ?? [], options.filterMembershipMask);
  const engine: Engine<PhysicsBody> = {
    isMirrored: !scene.useRightHandedSystem,
    step: {
      get seconds() {
        // The plugin says whether it goes by the frame's length only in a private field.
        const isFixed = !pluginOf(scene)["_useDeltaForWorldStep"];
        const frame = physics.getSubTimeStep() || Math.min(100, scene.deltaTime);
        return isFixed || !(frame > 0) ? physics.getTimeStep() : frame / 1000;
      },
    },
    addBody: (plan, pose) => new HavokBody({ scene, havok, ...options, ...ignored }, plan, pose),
  };
  const ragdoll = new Ragdoll(instance, engine, options);
  hideFromControllers();
  const observers = [
    scene.onBeforePhysicsObservable.add(hideFromControllers),
    scene.onBeforePhysicsObservable.add(() => ragdoll.beforeStep()),
    scene.onAfterPhysicsObservable.add(() => ragdoll.afterStep()),
    scene.onDisposeObservable.add(() => ragdoll.dispose()),
  ];
  ragdoll.onDispose = () => {
    for (const observer of observers) observer.remove(true);
  };
  return ragdoll;
}

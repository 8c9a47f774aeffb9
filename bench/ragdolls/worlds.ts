import { readFile } from "node:fs/promises";
import type { Instance } from "@animgraph/runtime";
import { attachRagdoll as attachInHavok } from "@animgraph/runtime/havok";
import { attachRagdoll as attachInRapier, type Ragdoll } from "@animgraph/runtime/rapier";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
// oxlint-disable-next-line no-unassigned-import -- It adds enablePhysics to the scene.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import loadHavok from "@babylonjs/havok";
import RAPIER from "@dimforge/rapier3d-compat";

export const STEP = 1 / 60;

/** A level floor in a physics engine. */
export interface World {
  attach(hero: Instance): Pick<Ragdoll<never>, "beforeStep" | "afterStep" | "dispose">;
  /** The engine's own work, and none of ours. */
  step(): void;
  /** Of bodies, shapes and joints, the floor's too. */
  count(): number;
}

Logger.LogLevels = Logger.WarningLogLevel;
const wasm = await readFile(new URL(import.meta.resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm")));
const [havok] = await Promise.all([loadHavok({ wasmBinary: new Uint8Array(wasm).buffer }), RAPIER.init()]);

function rapierWorld(): World {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
  return {
    attach: (hero) => attachInRapier(hero, world, RAPIER),
    step: () => world.step(),
    count: () => world.bodies.len() + world.colliders.len() + world.impulseJoints.len(),
  };
}

function havokWorld(): World {
  const scene = new Scene(new NullEngine());
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(false, havok));
  const floor = new PhysicsBody(new TransformNode("floor", scene), PhysicsMotionType.STATIC, false, scene);
  floor.shape = new PhysicsShapeBox(new Vector3(0, -1, 0), Quaternion.Identity(), new Vector3(200, 2, 200), scene);
  return {
    attach: (hero) => attachInHavok(hero, scene),
    step: () => scene.getPhysicsEngine()!._step(STEP),
    count: () => havok.HP_GetStatistics()[1].reduce((sum, count) => sum + count) + scene.transformNodes.length,
  };
}

export const worlds = { Rapier: rapierWorld, Havok: havokWorld };

// A world with a level floor in each physics engine, behind one interface.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
// oxlint-disable-next-line no-unassigned-import -- It adds enablePhysics to the scene.
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import loadHavok from "@babylonjs/havok";
import RAPIER from "@dimforge/rapier3d-compat";
import { attachRagdoll as attachInHavok } from "../../havok/index.ts";
import { attachRagdoll as attachInRapier } from "../../rapier/index.ts";

const wasmBinary = readFileSync(createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm"));
const [havok] = await Promise.all([loadHavok({ wasmBinary }), RAPIER.init()]);

function rapierWorld({ gravity = -9.81 } = {}) {
  const world = new RAPIER.World({ x: 0, y: gravity, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1, 100).setTranslation(0, -1, 0));
  const ragdolls = [];
  return {
    /** What X is multiplied by, from the instance's world to the engine's. */
    side: 1,
    attach: (hero, options) => ragdolls[ragdolls.push(attachInRapier(hero, world, RAPIER, options)) - 1],
    step(dt = 1 / 60) {
      world.timestep = dt;
      for (const each of ragdolls) each.beforeStep();
      world.step();
      for (const each of ragdolls) each.afterStep();
    },
    /** A solid that stays where it is. It returns what `ignore` takes. */
    addBlock(at, side) {
      const body = world.createRigidBody(RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(...at));
      return world.createCollider(RAPIER.ColliderDesc.cuboid(side / 2, side / 2, side / 2), body);
    },
    hitFrom: ([x, y, z]) => world.castRay(new RAPIER.Ray({ x, y, z }, { x: 0, y: 0, z: -1 }), 10, true)?.collider,
    /** Of all but the floor. */
    count: () => world.bodies.len() + world.colliders.len() + world.impulseJoints.len() - 1,
    dispose: () => world.free(),
  };
}

function havokWorld({ gravity = -9.81, rightHanded = false } = {}) {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  scene.enablePhysics(new Vector3(0, gravity, 0), new HavokPlugin(true, havok));
  function addBlock(at, side) {
    const body = new PhysicsBody(new TransformNode("block", scene), PhysicsMotionType.STATIC, false, scene);
    body.shape = new PhysicsShapeBox(Vector3.FromArray(at), Quaternion.Identity(), Vector3.One().scale(side), scene);
    return body;
  }
  addBlock([0, -50, 0], 100);
  const physics = scene.getPhysicsEngine();
  const held = () => havok.HP_GetStatistics()[1].reduce((sum, count) => sum + count);
  const atFirst = held();
  return {
    side: rightHanded ? 1 : -1,
    attach: (hero, options) => attachInHavok(hero, scene, options),
    step(dt = 1 / 60) {
      scene.deltaTime = 1000 * dt;
      scene._advancePhysicsEngineStep(1000 * dt);
    },
    addBlock,
    scene,
    hitFrom: ([x, y, z]) => physics.raycast(new Vector3(x, y, z), new Vector3(x, y, z - 10)).body,
    count: () => held() - atFirst + physics.getBodies().length - 1 + scene.transformNodes.length - 1,
    dispose: () => engine.dispose(),
  };
}

export const worlds = { Rapier: rapierWorld, Havok: havokWorld };

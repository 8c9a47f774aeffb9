import { attachRagdoll } from "@animgraph/runtime/havok";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import { PhysicsShapeBox, PhysicsShapeCylinder } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { HavokPhysicsWithBindings } from "@babylonjs/havok";
import { OBSTACLES, type Physics } from "../combat/physics.ts";
import type { Solid } from "../shared/scenery.ts";

function shapeOf({ shape, size, at, yaw = 0 }: Solid, scene: Scene) {
  const [centre, up] = [new Vector3(...at), new Vector3(0, size[1] / 2, 0)];
  return shape === "box"
    ? new PhysicsShapeBox(centre, Quaternion.RotationYawPitchRoll(yaw, 0, 0), new Vector3(...size), scene)
    : new PhysicsShapeCylinder(centre.subtract(up), centre.add(up), size[0] / 2, scene);
}

export function createPhysics(scene: Scene, havok: HavokPhysicsWithBindings): Physics {
  const plugin = new HavokPlugin(true, havok);
  scene.enablePhysics(new Vector3(0, -9.81, 0), plugin);
  // The duel may take several steps in one frame, so it steps the physics, and the scene does not.
  scene.physicsEnabled = false;
  const engine = scene.getPhysicsEngine() as PhysicsEngine;
  for (const solid of OBSTACLES) {
    const body = new PhysicsBody(new TransformNode("obstacle", scene), PhysicsMotionType.STATIC, false, scene);
    body.shape = shapeOf(solid, scene);
  }
  return {
    attach: (animation) => attachRagdoll(animation, scene),
    step(dt) {
      engine.setSubTimeStep(1000 * dt);
      plugin.executeStep(dt, engine.getBodies());
    },
  };
}

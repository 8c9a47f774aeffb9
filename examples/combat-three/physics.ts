import { attachRagdoll } from "@animgraph/runtime/rapier";
import RAPIER from "@dimforge/rapier3d-compat";
import { OBSTACLES, type Physics } from "../combat/physics.ts";
import { colliderOf } from "../shared/rapier-collider.ts";

await RAPIER.init();

export function createPhysics(): Physics {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  for (const solid of OBSTACLES) world.createCollider(colliderOf(solid));
  return {
    attach: (animation) => attachRagdoll(animation, world, RAPIER),
    step(dt) {
      world.timestep = dt;
      world.step();
    },
  };
}

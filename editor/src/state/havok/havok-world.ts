import type { Instance } from "@animgraph/runtime";
import { inspectPlacement } from "@animgraph/runtime/authoring";
import { attachRagdoll } from "@animgraph/runtime/havok";
import { EngineStore } from "@babylonjs/core/Engines/engineStore.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import loadHavok from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url";
import type { Terrain } from "../world/terrain.ts";
import { HavokGround } from "./havok-ground.ts";
import type { CreateWorld, PhysicsWorld } from "../world/physics-store.ts";

const GRAVITY = 9.81;
/** In seconds. A longer update is simulated in equal parts. It is above 1/60, so that a late frame is still one step. */
const LONGEST_STEP = 1 / 50;
/** The rest of a longer update is not simulated. */
const LONGEST_UPDATE = 2;

/** It has a scene of its own, which is never drawn: the viewport's moves with the view, and needs WebGL. */
function createWorld(scene: Scene, instance: Instance, terrain: Terrain): PhysicsWorld {
  const ground = new HavokGround(scene, terrain);
  const ragdoll = attachRagdoll(instance, scene);
  return {
    step(seconds) {
      const simulated = Math.min(seconds, LONGEST_UPDATE);
      const steps = Math.ceil(simulated / LONGEST_STEP);
      ground.keepUnder(inspectPlacement(instance).position);
      for (let step = 0; step < steps; step++) {
        scene.deltaTime = (1000 * simulated) / steps;
        scene._advancePhysicsEngineStep(scene.deltaTime);
      }
    },
    push: (joint, impulse, point) => ragdoll.push(joint, new Vector3(...impulse), point && new Vector3(...point)),
    dispose() {
      ragdoll.dispose();
      ground.dispose();
      scene.dispose();
    },
  };
}

export async function startHavok(): Promise<CreateWorld> {
  // Left to fetch it, Havok would report a missing file as a fault of WebAssembly.
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`The server answered ${response.status} for ${wasmUrl}.`);
  const havok = await loadHavok({ wasmBinary: await response.arrayBuffer() });
  const engine = new NullEngine();
  // Babylon.js falls back on the engine that was made last, which has to stay the viewport's.
  EngineStore.Instances.pop();
  return (instance, terrain) => {
    const scene = new Scene(engine, { virtual: true });
    scene.useRightHandedSystem = true;
    scene.enablePhysics(new Vector3(0, -GRAVITY, 0), new HavokPlugin(true, havok));
    return createWorld(scene, instance, terrain);
  };
}

import { bindModel } from "@animgraph/runtime/babylon";
import { attachRagdoll } from "@animgraph/runtime/havok";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera";
import { Engine } from "@babylonjs/core/Engines/engine";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader";
import "@babylonjs/core/Materials/standardMaterial";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin";
import { Scene } from "@babylonjs/core/scene";
import loadHavok from "@babylonjs/havok";
import "@babylonjs/loaders/glTF/2.0/glTFLoader";
import { load } from "./load.js";

async function main() {
  const { graph, character } = await load("ragdoll.animgraph.json");
  const scene = new Scene(new Engine(document.querySelector("canvas")));
  scene.useConstantAnimationDeltaTime = true;
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(false, await loadHavok()));
  new FreeCamera("camera", new Vector3(4, 2, -1), scene).setTarget(new Vector3(0, 0.5, -1));
  new HemisphericLight("sky", new Vector3(1, 0.5, 0), scene);
  new PhysicsAggregate(CreateGround("floor", { width: 20, height: 20 }, scene), PhysicsShapeType.BOX, { mass: 0 });
  const hero = graph.createInstance();
  const model = bindModel(hero, await ImportMeshAsync(character.bytes, scene, { pluginExtension: ".glb" }));
  const ragdoll = attachRagdoll(hero, scene);
  scene.onBeforeAnimationsObservable.add(() => {
    hero.update(1 / 60);
    model.applyRootMotion();
  });
  scene.onBeforeRenderObservable.add(() => model.applyPose());
  await scene.whenReadyAsync();

  /** Draws frames until something is so, for ten seconds at most, and gives the height of the head. */
  function playUntil(isDone) {
    for (let frame = 0; frame < 600 && !isDone(); frame++) scene.render();
    return scene.getTransformNodeByName("head").computeWorldMatrix(true).getTranslation().y;
  }

  window.knockOver = () => {
    hero.set("fall", true);
    ragdoll.push("chest", new Vector3(0, 0, -60));
    return { head: playUntil(() => ragdoll.isAtRest), isFaceUp: ragdoll.isFaceUp };
  };
  window.getUp = () => playUntil(() => hero.states.every((path) => path.startsWith("Upright")));
}

// Babylon's lazy chunks import the page's own, so awaiting them at the top level would never end.
void main();

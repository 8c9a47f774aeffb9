import { bindModel } from "@animgraph/runtime/babylon";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera";
import { Engine } from "@babylonjs/core/Engines/engine";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader";
import { Vector3 } from "@babylonjs/core/Maths/math.vector";
import { Scene } from "@babylonjs/core/scene";
import "@babylonjs/loaders/glTF/2.0/glTFLoader";
import { load } from "./load.js";
import { play } from "./play.js";

async function main() {
  const { graph, character } = await load("locomotion.animgraph.json");
  const scene = new Scene(new Engine(document.querySelector("canvas")));
  const camera = new FreeCamera("camera", Vector3.Zero(), scene);
  scene.clearColor.set(0, 0, 0, 1);
  new HemisphericLight("sky", Vector3.Up(), scene);
  const hero = graph.createInstance();
  const model = bindModel(hero, await ImportMeshAsync(character.bytes, scene, { pluginExtension: ".glb" }));
  await scene.whenReadyAsync();

  window.play = (speed, frames) =>
    play(hero, model, speed, frames, () => {
      const { z } = model.root.position;
      camera.position.set(3, 1, z);
      camera.setTarget(new Vector3(0, 1, z));
      scene.render();
    });
}

// Babylon's lazy chunks import the page's own, so awaiting them at the top level would never end.
void main();

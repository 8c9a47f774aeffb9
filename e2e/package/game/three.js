import { bindModel } from "@animgraph/runtime/three";
import { HemisphereLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { load } from "./load.js";
import { play } from "./play.js";

const { graph, character } = await load("locomotion.animgraph.json");
const hero = graph.createInstance();
const model = bindModel(hero, await new GLTFLoader().parseAsync(character.bytes.buffer, ""));
const scene = new Scene().add(model.root, new HemisphereLight(0xffffff, 0x444444, 3));
const renderer = new WebGLRenderer({ canvas: document.querySelector("canvas") });
const camera = new PerspectiveCamera();

window.play = (speed, frames) =>
  play(hero, model, speed, frames, () => {
    const { z } = model.root.position;
    camera.position.set(3, 1, z);
    camera.lookAt(0, 1, z);
    renderer.render(scene, camera);
  });

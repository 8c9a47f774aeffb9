// Runs in the page: draws one pose of one model, with its shadow, by each way there is to show it.
import { compile, type Graph, type GraphDocument, type Instance } from "@animgraph/runtime";
import * as inBabylon from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import * as inThree from "@animgraph/runtime/three";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { countUnlike, pixelsOf } from "./pixels.ts";

const SIZE = 240;
const EYE = [2, 3, 5] as const;
const TARGET = [0, 0.8, 0.3] as const;
const SUN = [-3, 6, 4] as const;
/** More than a texture has rows, so that the member in view is in neither the first row nor the first column. */
const CROWD = { capacity: 20_000, members: 8 };

type Route = "bindModel" | "bindSkins" | "createCrowd";
type Player = (dt: number) => void;

function playBinding(
  graph: Graph,
  bind: (instance: Instance) => inThree.ModelBinding | inBabylon.ModelBinding,
): Player {
  const instance = graph.createInstance();
  const binding = bind(instance);
  return (dt) => {
    instance.update(dt);
    binding.applyRootMotion();
    binding.applyPose();
  };
}

function playCrowd(crowd: inThree.Crowd | inBabylon.Crowd): Player {
  while (crowd.members.length < CROWD.members - 1) {
    const { position, instance } = crowd.add();
    position.y = -1000;
    instance.update(0.2);
  }
  crowd.add();
  return (dt) => crowd.update(dt);
}

function babylon(bytes: Uint8Array, graph: Graph, canvas: HTMLCanvasElement) {
  const engine = new Engine(canvas, false);
  return async (route: Route) => {
    const scene = new Scene(engine);
    new TargetCamera("camera", new Vector3(...EYE), scene).setTarget(new Vector3(...TARGET));
    const sun = new DirectionalLight("sun", new Vector3(...SUN).negate(), scene);
    Object.assign(sun, { intensity: 2, shadowFrustumSize: 6, shadowMinZ: 1, shadowMaxZ: 20 });
    const floor = CreateGround("floor", { width: 6, height: 6 }, scene);
    floor.material = Object.assign(new PBRMaterial("floor", scene), { metallic: 0, roughness: 1 });
    floor.receiveShadows = true;
    const model = await LoadAssetContainerAsync(bytes, scene, { pluginExtension: ".glb" });
    if (route !== "createCrowd") model.addAllToScene();
    const play =
      route === "createCrowd"
        ? playCrowd(inBabylon.createCrowd(graph, model, CROWD))
        : playBinding(graph, (instance) => Reflect.get(inBabylon, route)(instance, model));
    const shadows = new ShadowGenerator(512, sun);
    for (const mesh of scene.meshes) if (mesh !== floor) shadows.addShadowCaster(mesh, false);
    play(0);
    await scene.whenReadyAsync(true);
    return { play, draw: () => scene.render() };
  };
}

function three(bytes: Uint8Array, graph: Graph, canvas: HTMLCanvasElement) {
  const renderer = new THREE.WebGLRenderer({ canvas });
  renderer.shadowMap.enabled = true;
  return async (route: Route) => {
    const camera = new THREE.PerspectiveCamera(46);
    camera.position.set(...EYE);
    camera.lookAt(...TARGET);
    const sun = Object.assign(new THREE.DirectionalLight("white", 2), { castShadow: true });
    sun.position.set(...SUN);
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(6, 6).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
    floor.receiveShadow = true;
    const model = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");
    model.scene.traverse((node) => (node.castShadow = true));
    const crowd = route === "createCrowd" ? inThree.createCrowd(graph, model, CROWD) : undefined;
    const play =
      route === "createCrowd"
        ? playCrowd(crowd!)
        : playBinding(graph, (instance) => Reflect.get(inThree, route)(instance, model));
    const scene = new THREE.Scene().add(sun, floor, ...(crowd?.meshes ?? [model.scene]));
    return { play, draw: () => renderer.render(scene, camera) };
  };
}

/** How many pixels differ from the second frame of `bindModel`: in its own first frame, and in the other routes' second. */
export async function compareRoutes(engine: string, file: number[], graphDocument: GraphDocument) {
  const bytes = Uint8Array.from(file);
  const graph = compile(graphDocument, await readGltf(bytes));
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const open = engine === "three.js" ? three(bytes, graph, canvas) : babylon(bytes, graph, canvas);
  async function twoFrames(route: Route) {
    const { play, draw } = await open(route);
    return [0.1, 0.6].map((dt) => (play(dt), draw(), pixelsOf(canvas))) as [Uint8ClampedArray, Uint8ClampedArray];
  }
  const [earlier, expected] = await twoFrames("bindModel");
  return {
    earlier: countUnlike(earlier, expected),
    bindSkins: countUnlike((await twoFrames("bindSkins"))[1], expected),
    createCrowd: countUnlike((await twoFrames("createCrowd"))[1], expected),
  };
}

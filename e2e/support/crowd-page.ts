// Runs in the page: draws a few normal-mapped, tinted characters and their shadows, as a crowd and as bound models.
import { compile, type Graph, type GraphDocument } from "@animgraph/runtime";
import * as inBabylon from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import * as inThree from "@animgraph/runtime/three";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { WebGPUEngine } from "@babylonjs/core/Engines/webgpuEngine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { RawTexture } from "@babylonjs/core/Materials/Textures/rawTexture.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { countUnlike, pixelsOf } from "./pixels.ts";

const SIZE = 300;
const EYE = [0, 2.5, 4] as const;
const TARGET = [0, 0.6, 0] as const;
const SUN = [-20, 6, 2] as const;
/** Every normal leans far along its tangent, so a tangent that is turned wrongly shows. */
const NORMAL = Uint8Array.of(218, 128, 218, 255);
/** The first is never seen, so no instance's number is its row. Of the second, only the shadow is in view. */
const CHARACTERS = [
  { at: [0, 0, 200], heading: 0, scale: 1, tint: [1, 1, 1] },
  { at: [-11, 0, 2.6], heading: 1, scale: 2, tint: [1, 1, 1] },
  { at: [-0.8, 0, -0.5], heading: 0.8, scale: 1, tint: [1, 0.2, 0.2] },
  { at: [0.9, 0, -0.5], heading: -2, scale: 1.2, tint: [0.2, 1, 0.4] },
] as const;
/** More than a texture has rows, so that the members are in several columns. */
const CROWD = { capacity: 9000, detail: { distance: 100, radius: 1.9 } };

type Character = (typeof CHARACTERS)[number];
type Crowd = inThree.Crowd | inBabylon.Crowd;

/** One scene, with a crowd or without. */
interface Stage {
  readonly crowd: Crowd | undefined;
  /** @param looksAway Gives the crowd another camera than the one that draws, which faces the sky. */
  updateCrowd(dt: number, looksAway: boolean): void;
  /** Waits until a frame can show everything. */
  prepare(): Promise<void>;
  draw(): void;
}

type Bind = (
  character: Character,
  bind: (instance: ReturnType<Graph["createInstance"]>) => { applyPose(): void },
) => void;
type Opener = (bind: Bind | undefined) => Promise<Stage>;

async function babylon(bytes: Uint8Array, graph: Graph, canvas: HTMLCanvasElement, isWebGpu: boolean): Promise<Opener> {
  const engine = isWebGpu ? await WebGPUEngine.CreateAsync(canvas, { antialias: false }) : new Engine(canvas, false);
  return async (bind) => {
    const scene = new Scene(engine);
    const [camera, away] = [TARGET, [0, 99, 0] as const].map((target) => {
      const made = new TargetCamera("camera", new Vector3(...EYE), scene);
      made.setTarget(new Vector3(...target));
      return made;
    });
    const sun = new DirectionalLight("sun", new Vector3(...SUN).negate(), scene);
    Object.assign(sun, { intensity: 3, shadowFrustumSize: 10, shadowMinZ: 1, shadowMaxZ: 40 });
    const floor = CreateGround("floor", { width: 8, height: 8 }, scene);
    floor.material = Object.assign(new PBRMaterial("floor", scene), { metallic: 0, roughness: 1 });
    floor.receiveShadows = true;
    async function load(tint: readonly number[]) {
      const model = await LoadAssetContainerAsync(bytes, scene, { pluginExtension: ".glb" });
      for (const material of model.materials as PBRMaterial[]) {
        material.bumpTexture = RawTexture.CreateRGBATexture(NORMAL, 1, 1, scene, false);
        material.albedoColor.multiplyInPlace(Color3.FromArray(tint));
      }
      return model;
    }
    const crowd = bind ? undefined : inBabylon.createCrowd(graph, await load([1, 1, 1]), CROWD);
    for (const character of bind ? CHARACTERS : []) {
      const model = await load(character.tint);
      model.addAllToScene();
      const mount = (model.meshes[0]!.parent = new TransformNode("mount", scene));
      mount.position.fromArray(character.at);
      mount.rotation.y = character.heading;
      mount.scaling.setAll(character.scale);
      bind!(character, (instance) => inBabylon.bindModel(instance, model));
    }
    const shadows = new ShadowGenerator(512, sun);
    for (const mesh of scene.meshes) if (mesh !== floor) shadows.addShadowCaster(mesh, false);
    return {
      crowd,
      updateCrowd: (dt, looksAway) => crowd?.update(dt, looksAway ? away : camera),
      prepare: () => scene.whenReadyAsync(true),
      draw() {
        engine.beginFrame();
        scene.render();
        engine.endFrame();
      },
    };
  };
}

async function three(bytes: Uint8Array, graph: Graph, canvas: HTMLCanvasElement, isWebGpu: boolean): Promise<Opener> {
  const renderer = isWebGpu
    ? await new (await import("three/webgpu")).WebGPURenderer({ canvas }).init()
    : new THREE.WebGLRenderer({ canvas });
  if ("backend" in renderer && !("isWebGPUBackend" in renderer.backend)) throw new Error("It fell back to WebGL.");
  renderer.shadowMap.enabled = true;
  return async (bind) => {
    const [camera, away] = [TARGET, [0, 99, 0] as const].map(([x, y, z]) => {
      const made = new THREE.PerspectiveCamera(46);
      made.position.set(...EYE);
      made.lookAt(x, y, z);
      return made;
    });
    const sun = Object.assign(new THREE.DirectionalLight("white", 3), { castShadow: true });
    sun.position.set(...SUN);
    const floor = new THREE.Mesh(new THREE.PlaneGeometry(8, 8).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
    floor.receiveShadow = true;
    const scene = new THREE.Scene().add(sun, floor, new THREE.HemisphereLight("white", "black"));
    const normalMap = Object.assign(new THREE.DataTexture(NORMAL, 1, 1), { needsUpdate: true });
    async function load(tint: readonly number[]) {
      const model = await new GLTFLoader().parseAsync(new Uint8Array(bytes).buffer, "");
      const materials = new Set<THREE.MeshStandardMaterial>();
      model.scene.traverse((node) => {
        node.castShadow = true;
        if (node instanceof THREE.Mesh) materials.add(node.material);
      });
      for (const material of materials) {
        material.normalMap = normalMap;
        material.color.multiply(new THREE.Color().fromArray(tint));
      }
      return model;
    }
    const crowd = bind ? undefined : inThree.createCrowd(graph, await load([1, 1, 1]), CROWD);
    if (crowd) scene.add(...crowd.meshes);
    for (const character of bind ? CHARACTERS : []) {
      const model = await load(character.tint);
      scene.add(model.scene);
      model.scene.position.fromArray(character.at);
      model.scene.rotation.y = character.heading;
      model.scene.scale.setScalar(character.scale);
      bind!(character, (instance) => inThree.bindModel(instance, model));
    }
    const draw = () => renderer.render(scene, camera!);
    return {
      crowd,
      updateCrowd: (dt, looksAway) => crowd?.update(dt, looksAway ? away : camera),
      async prepare() {
        // The first frame under WebGPU starts to fetch the crowd's shader.
        do {
          draw();
          await new Promise(requestAnimationFrame);
        } while (crowd?.meshes.every(({ count }) => count === 0));
      },
      draw,
    };
  };
}

/** Draws three frames each way, leaves them on the page, and counts the pixels that differ. */
export async function compareCrowd(engine: string, api: string, file: number[], graphDocument: GraphDocument) {
  const bytes = Uint8Array.from(file);
  const graph = compile(graphDocument, await readGltf(bytes));
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const open = await (engine === "three.js" ? three : babylon)(bytes, graph, canvas, api === "WebGPU");
  const phaseOf = (character: Character) => 0.17 * CHARACTERS.indexOf(character);
  document.head.replaceChildren();
  document.body.replaceChildren();

  async function threeFrames(stage: Stage, play: (dt: number, looksAway: boolean) => void) {
    const gallery = document.body.appendChild(document.createElement("div"));
    play(0, false);
    await stage.prepare();
    const frames = [];
    for (const looksAway of [false, false, true]) {
      // WebGPURenderer draws shadow maps and skeletons once in each of the browser's frames.
      await new Promise(requestAnimationFrame);
      play(0.2, looksAway);
      const posed = stage.crowd?.posedCount;
      stage.draw();
      frames.push({ pixels: pixelsOf(canvas, gallery), posed: [posed, stage.crowd?.posedCount] });
    }
    return frames;
  }

  const players: ((dt: number) => void)[] = [];
  const bound = await open((character, bind) => {
    const instance = graph.createInstance();
    const binding = bind(instance);
    instance.update(phaseOf(character));
    players.push((dt) => (instance.update(dt), binding.applyPose()));
  });
  const expected = await threeFrames(bound, (dt) => players.forEach((play) => play(dt)));

  const stage = await open(undefined);
  for (const character of CHARACTERS) {
    const { at, heading, scale, tint } = character;
    const member = Object.assign(stage.crowd!.add(), { heading, scale, travels: false });
    member.position.fromArray(at);
    member.tint.fromArray(tint);
    member.instance.update(phaseOf(character));
  }
  const actual = await threeFrames(stage, (dt, looksAway) => stage.updateCrowd(dt, looksAway));
  return {
    betweenFrames: countUnlike(expected[0]!.pixels, expected[1]!.pixels),
    unlike: actual.map(({ pixels }, frame) => countUnlike(pixels, expected[frame]!.pixels)),
    posed: actual.map(({ posed }) => posed),
  };
}

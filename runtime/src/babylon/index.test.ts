import { compile } from "@animgraph/runtime";
import { bindModel, createCrowd } from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { expect, test } from "vitest";
import { loadInBabylon } from "../binding/testing/engines.ts";
import { buildLayout } from "../binding/testing/layouts.ts";
import { buildPuppet } from "../binding/testing/puppet.ts";
import { documentOf, motion } from "../testing/graphs.ts";

const bytes = await buildPuppet();
const rig = await readGltf(bytes);
const play = (settings = {}) => compile(documentOf({ out: motion("Move") }, settings), rig).createInstance();
const armHeight = (binding) => binding.joint("part#0").computeWorldMatrix(true).getTranslation().y;

async function setUp() {
  const container = await loadInBabylon(bytes);
  const load = (gltf = {}) =>
    ImportMeshAsync(bytes, container.scene, { pluginExtension: ".glb", pluginOptions: { gltf } });
  return { container, load };
}

test("the animations of a model, or of a clone, are stopped", async () => {
  const { container, load } = await setUp();
  const [model, clone] = [await load(), container.instantiateModelsToScene()];
  clone.animationGroups[0].play(true);
  const playing = () => [model, clone].map(({ animationGroups }) => animationGroups[0].isPlaying);
  expect(playing()).toEqual([true, true]);
  bindModel(play(), model);
  bindModel(play(), container, clone);
  expect(playing()).toEqual([false, false]);
});

test("a crowd stops the clip that the loader started, which would drive its morphs", async () => {
  const { container } = await setUp();
  container.scene.getEngine().getCaps().maxTextureSize = 4096;
  expect(container.animationGroups[0].isPlaying).toBe(true);
  createCrowd(play().graph, container, { capacity: 1 });
  expect(container.animationGroups[0].isPlaying).toBe(false);
});

test("another model that hangs from a joint is left alone", async () => {
  const { load } = await setUp();
  const [model, prop] = [await load(), await load()];
  prop.meshes[0].parent = model.transformNodes.find((node) => node.name === "root");
  const { joints } = bindModel(play(), model);
  expect(joints.filter((node) => node.isDescendantOf(prop.meshes[0]))).toEqual([]);
});

test("a model and its clones, made before or after it was bound, each keep their own pose", async () => {
  const { container } = await setUp();
  for (const node of [...container.meshes, ...container.transformNodes]) node.name = "renamed";
  const [first, second, third] = [play({ scale: 2 }), play({ scale: 2 }), play({ scale: 2 })];
  const early = container.instantiateModelsToScene();
  const bindings = [
    bindModel(first, container),
    bindModel(second, container, early),
    bindModel(third, container, container.instantiateModelsToScene()),
  ];
  for (const [index, instance] of [first, second, third].entries()) instance.update(index / 4);
  for (const binding of bindings) binding.applyPose();
  expect(bindings.map(armHeight)).toEqual([2, 2.5, 3].map((height) => expect.closeTo(height, 4)));
  const droop = (binding) => binding.joint("hat").morphTargetManager.getTarget(0).influence;
  expect(bindings.map(droop)).toEqual([0, 0.0625, 0.125]);
});

test("an instance of a mesh with morphs is refused, with the option that avoids it", async () => {
  const { container } = await setUp();
  const clone = container.instantiateModelsToScene((name) => name, false, { doNotInstantiate: false });
  expect(() => bindModel(play(), container, clone)).toThrow(/"hat" is an instance.*doNotInstantiate/);
});

async function loadLayout(layout) {
  const file = buildLayout(layout).bytes;
  const graph = compile(documentOf({ out: motion("Move") }), await readGltf(file));
  return { instance: graph.createInstance(), container: await loadInBabylon(file) };
}

test("so is an instance that the loader made, which it does when the first primitive has no morphs", async () => {
  const nodes = [{ mesh: 0 }, { mesh: 0 }];
  const { instance, container } = await loadLayout({ nodes, meshes: [["plain", "morphed"]], morphed: [0] });
  expect(() => bindModel(instance, container)).toThrow(/is an instance.*createInstances: false/);
});

test("a skin follows its own node above the joints from frame to frame, until the binding is disposed", async () => {
  const nodes = [{ name: "body", mesh: 0, skin: 0, children: [1] }, {}];
  const layout = { nodes, meshes: [["skinned"]], skins: [{ joints: [1] }], moved: [1] };
  const { instance, container } = await loadLayout(layout);
  const binding = bindModel(instance, container);
  const mesh = container.meshes.find(({ skeleton }) => skeleton);
  function heightInNextFrame(bodyHeight) {
    container.transformNodes.find(({ name }) => name === "body").position.y = bodyHeight;
    container.scene.incrementRenderId();
    return mesh.getWorldMatrix().getTranslation().y;
  }
  expect([1, 2, 3].map(heightInNextFrame)).toEqual([1, 2, 3]);
  binding.dispose();
  expect(heightInNextFrame(4)).toBe(0);
});

test("a root that the game steers by Euler angles keeps them", async () => {
  const { container } = await setUp();
  const instance = play({ rootMotion: { joint: "root" } });
  const binding = bindModel(instance, container);
  binding.root.rotation = new Vector3(0, Math.PI / 2, 0);
  instance.update(0.5);
  binding.applyRootMotion();
  expect(binding.root.rotationQuaternion).toBeNull();
  expect(binding.root.rotation.y).toBeCloseTo(0.75 * Math.PI, 4);
  expect(binding.root.position.x).toBeCloseTo(1, 4);
});

test("the loader's customRootNode is the root", async () => {
  const { container, load } = await setUp();
  const customRootNode = new TransformNode("mine", container.scene);
  const model = await load({ customRootNode });
  expect(bindModel(play(), model).root).toBe(customRootNode);
  expect(() => bindModel(play(), model)).toThrow("bound already");
});

test("a model that was disposed first says so, and its binding can still be disposed", async () => {
  const { container } = await setUp();
  const binding = bindModel(play(), container);
  container.dispose();
  expect(() => binding.applyPose()).toThrow("model was disposed");
  binding.dispose();
  expect(container.scene.getNodes()).toEqual([]);
});

test("what did not come from the glTF loader is refused", async () => {
  const { container } = await setUp();
  const box = { meshes: [CreateBox("box", {}, container.scene)], transformNodes: [], animationGroups: [] };
  expect(() => bindModel(play(), box)).toThrow("no glTF nodes");
  expect(() => bindModel(play(), container.instantiateModelsToScene())).toThrow("(instance, container, container.");
  expect(() => bindModel(play().graph, container)).toThrow("createInstance");
});

import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { bindModel } from "@animgraph/runtime/three";
import { Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { expect, test } from "vitest";
import { loadInThree } from "../binding/testing/engines.ts";
import { buildPuppet } from "../binding/testing/puppet.ts";
import { documentOf, motion } from "../testing/graphs.ts";

const bytes = await buildPuppet();
const rig = await readGltf(bytes);
const play = (settings = {}) => compile(documentOf({ out: motion("Move") }, settings), rig).createInstance();
const armHeight = (binding) => binding.joint("part#0").getWorldPosition(new Vector3()).y;

test("a model and its clones, made before or after it was bound, each keep their own pose", async () => {
  const model = await loadInThree(bytes);
  model.scene.traverse((node) => (node.name = "renamed"));
  const [first, second, third] = [play({ scale: 2 }), play({ scale: 2 }), play({ scale: 2 })];
  const early = clone(model.scene);
  const bindings = [
    bindModel(first, model),
    bindModel(second, model, early),
    bindModel(third, model, clone(model.scene)),
  ];
  for (const [index, instance] of [first, second, third].entries()) instance.update(index / 4);
  for (const binding of bindings) binding.applyPose();
  expect(bindings.map(armHeight)).toEqual([2, 2.5, 3].map((height) => expect.closeTo(height, 4)));
  expect(bindings.map((binding) => binding.joint("hat").morphTargetInfluences[0])).toEqual([0, 0.0625, 0.125]);
});

test("nodes whose matrices the game updates itself are posed too", async () => {
  const model = await loadInThree(bytes);
  model.scene.traverse((node) => (node.matrixAutoUpdate = false));
  const instance = play();
  const binding = bindModel(instance, model);
  instance.update(0.5);
  binding.applyPose();
  model.scene.updateMatrixWorld();
  expect(armHeight(binding)).toBeCloseTo(1.5, 4);
});

test("a scene alone, and a plain clone that shares the original's bones, are refused with the fix", async () => {
  const model = await loadInThree(bytes);
  expect(() => bindModel(play(), model.scene)).toThrow("(instance, gltf, clone)");
  expect(() => bindModel(play(), model, model)).toThrow("SkeletonUtils.clone(gltf.scene)");
  expect(() => bindModel(play(), model, model.scene.clone())).toThrow("SkeletonUtils.clone, not .clone()");
});

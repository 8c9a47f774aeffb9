import { compile } from "@animgraph/runtime";
import { bindModel } from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { describe, expect, onTestFinished, test } from "vitest";
import { buildPuppet } from "./testing/puppet.ts";

Logger.LogLevels = Logger.ErrorLogLevel;
const bytes = await buildPuppet();
const rig = await readGltf(bytes);
const ARM = rig.joints.findIndex((joint) => joint.node === 0);

async function setUp({ rightHanded = true, ...settings } = {}) {
  const engine = new NullEngine();
  onTestFinished(() => engine.dispose());
  const scene = new Scene(engine);
  scene.useRightHandedSystem = rightHanded;
  const load = () => ImportMeshAsync(bytes, scene, { pluginExtension: ".glb" });
  const nodes = {
    move: { type: "motion", attributes: { clips: [{ clip: "Move" }], loop: false } },
    output: { type: "final-output", inputs: { pose: "move.pose" } },
  };
  const document = { format: "animgraph", version: 1, ...settings, root: { type: "blend-tree", nodes } };
  return { scene, load, model: await load(), instance: compile(document, rig).createInstance() };
}

function worldPosition(node) {
  if (node.parent) worldPosition(node.parent);
  return node.computeWorldMatrix(true).getTranslation().asArray();
}

const near = (values) => values.map((value) => expect.closeTo(value, 3));

// Half-way through "Move", the root is at z = 1 and turned 45°, and the arm is at (0.5, 1.5, 0) from it.
const [ARM_X, ARM_Y, ARM_Z] = [0.5 * Math.SQRT1_2, 1.5, 1 - 0.5 * Math.SQRT1_2];

describe.each([
  { rightHanded: true, mirror: 1 },
  { rightHanded: false, mirror: -1 },
])("with useRightHandedSystem $rightHanded", ({ rightHanded, mirror }) => {
  async function playHalf(settings, place = (_root) => {}) {
    const { model, instance } = await setUp({ rightHanded, ...settings });
    const binding = bindModel(instance, model);
    place(binding.root);
    for (let step = 0; step < 10; step++) {
      instance.update(0.05);
      binding.applyRootMotion();
    }
    binding.applyPose();
    return { arm: worldPosition(binding.joints[ARM]), root: worldPosition(binding.root) };
  }

  test("a joint with a repeated name goes where the animation takes it", async () => {
    expect(await playHalf({})).toEqual({ arm: near([ARM_X * mirror, ARM_Y, ARM_Z]), root: near([0, 0, 0]) });
  });

  test("root motion moves and turns the root node, and the joint ends in the same place", async () => {
    const result = await playHalf({ rootMotion: { joint: "root" } });
    expect(result).toEqual({ arm: near([ARM_X * mirror, ARM_Y, ARM_Z]), root: near([0, 0, 1]) });
  });

  test.each([{}, { rootMotion: { joint: "root" } }])("scale and facing correct the model, with %j", async (extra) => {
    const { arm } = await playHalf({ scale: 2, facing: "+x", ...extra });
    // The turn that takes +X to +Z takes +Z to -X.
    expect(arm).toEqual(near([-2 * ARM_Z * mirror, 2 * ARM_Y, 2 * ARM_X]));
  });

  test("a character that the game has moved and enlarged travels from there, and as much further", async () => {
    const { root } = await playHalf({ rootMotion: { joint: "root" } }, (node) => {
      node.position.x = 5;
      node.scaling.scaleInPlace(3);
    });
    expect(root).toEqual(near([5, 0, 3]));
  });
});

test("morph weights reach every primitive of the right mesh, skinned or not", async () => {
  const { model, instance } = await setUp();
  instance.update(0.8);
  bindModel(instance, model).applyPose();
  const targets = model.meshes.flatMap((mesh) => mesh.morphTargetManager?.getTarget(0) ?? []);
  expect(targets.map(({ name, influence }) => `${name} ${influence.toFixed(3)}`).sort()).toEqual([
    "breathe 0.400",
    "droop 0.200",
    "smile 0.800",
    "smile 0.800",
  ]);
});

test("the animation that the loader started is stopped", async () => {
  const { model, instance } = await setUp();
  expect(model.animationGroups[0].isPlaying).toBe(true);
  bindModel(instance, model);
  expect(model.animationGroups[0].isPlaying).toBe(false);
});

test("another model that hangs from a joint is left alone", async () => {
  const { model, instance, load } = await setUp();
  const prop = await load();
  prop.meshes[0].parent = model.transformNodes.find((node) => node.name === "root");
  const { joints } = bindModel(instance, model);
  expect(joints.filter((node) => node.isDescendantOf(prop.meshes[0]))).toEqual([]);
});

test("disposing restores the hierarchy, and the model can be bound again", async () => {
  const { scene, model, instance } = await setUp();
  const hierarchy = () => scene.getNodes().map((node) => [node.uniqueId, node.parent?.uniqueId]);
  const before = hierarchy();
  const binding = bindModel(instance, model);
  expect(() => bindModel(instance, model)).toThrow("bind it only once");
  binding.dispose();
  expect(hierarchy()).toEqual(before);
  expect(() => binding.applyPose()).toThrow("disposed");
  expect(bindModel(instance, model).joints).toHaveLength(rig.joints.length);
});

test("a model that did not come from glTF is refused", async () => {
  const { scene, instance } = await setUp();
  const model = { meshes: [CreateBox("box", {}, scene)], animationGroups: [] };
  expect(() => bindModel(instance, model)).toThrow("no glTF nodes");
});

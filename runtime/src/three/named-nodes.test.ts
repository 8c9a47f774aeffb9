import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { bindModel } from "@animgraph/runtime/three";
import { Group, SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { describe, expect, test } from "vitest";
import { engines, loadInThree } from "../binding/testing/engines.ts";
import { millimetresApart, step } from "../binding/testing/vertices.ts";
import { turn } from "../gltf/testing/model-file.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { editGlb } from "./testing/avatars.ts";

const three = engines[5];

// As Blender exports a character: all of it below an armature, which is turned and scaled.
const bytes = editGlb(readFileSync("public/samples/mannequin.glb"), ({ nodes, scenes: [scene] }) => {
  nodes.push({ name: "Armature", rotation: turn(90), scale: [0.5, 0.5, 0.5], children: scene.nodes });
  scene.nodes = [nodes.length - 1];
});
const smile = {
  type: "morph-target",
  attributes: { morphTarget: "smile" },
  inputs: { pose: "walk.pose", morphWeight: "p.smile" },
};
const settings = { scale: 3, facing: "+x", rootMotion: { joint: "root" }, parameters: { smile: 1 } };
const graph = compile(documentOf({ walk: motion("Walk"), out: smile }, settings), await readGltf(bytes));

const group = (name, ...children) => Object.assign(new Group().add(...children), { name });

function armature(name, ...children) {
  const made = group(name, ...children);
  made.rotation.y = 1.57;
  made.scale.setScalar(0.5);
  return made;
}

/** New meshes on the geometries and skeletons of a scene's own. */
function meshesOf(scene, isNamed) {
  return scene.getObjectsByProperty("isSkinnedMesh", true).map((mesh) => {
    const { geometry, material, name, skeleton, morphTargetDictionary, morphTargetInfluences } = mesh;
    const props = { name: isNamed ? name : "", skeleton, morphTargetDictionary, morphTargetInfluences };
    return Object.assign(new SkinnedMesh(geometry, material), props);
  });
}

const layouts = {
  "named groups": (bone, scene) => group("", group("Scene", armature("Armature", bone, ...meshesOf(scene, true)))),
  "no names": (bone, scene) => group("", armature("", bone, ...meshesOf(scene, false))),
  "meshes beside the armature": (bone, scene) => group("", ...meshesOf(scene, false), armature("", bone)),
  "no armature": (bone, scene) => group("", bone, ...meshesOf(scene, false)),
};

function drawn(binding, instance) {
  three.mount(binding.root, { t: [1, 2, 3], r: turn(70, [1, 2, 3]), s: 1.5 });
  for (const seconds of [0.3, 0.4]) step(instance, binding, seconds);
  return three.drawnVertices(binding.root);
}

const reference = graph.createInstance();
const expected = drawn((await three.load(bytes)).bind(reference, "plainly"), reference);

async function rearrange(layout, source = clone) {
  const model = await loadInThree(bytes);
  const scene = source(model.scene);
  return { model, root: layouts[layout](scene.getObjectByName("root"), scene) };
}

describe.each([
  ["a clone", clone],
  ["the loader's scene", (scene) => scene],
])("with the bones of %s", (_, source) => {
  test.each(Object.keys(layouts))(
    "a tree with %s is drawn as the file is, and given back as it was",
    async (layout) => {
      const { model, root } = await rearrange(layout, source);
      const below = () => three.describe(root).slice(1);
      const before = below();
      const instance = graph.createInstance();
      const binding = bindModel(instance, model, root);
      expect(millimetresApart(drawn(binding, instance), expected)).toBeLessThan(0.1);
      expect(three.culledSkins(root)).toBe(4);
      binding.dispose();
      expect(below()).toEqual(before);
    },
  );
});

test("a clone of such a tree, made while it is bound, is corrected once", async () => {
  const { model, root } = await rearrange("named groups");
  bindModel(graph.createInstance(), model, root);
  const instance = graph.createInstance();
  expect(millimetresApart(drawn(bindModel(instance, model, clone(root)), instance), expected)).toBeLessThan(0.1);
});

test("a child that the game takes off its parent while the model is bound stays off", async () => {
  const { model, root } = await rearrange("no armature");
  const mesh = root.children.at(-2);
  const binding = bindModel(graph.createInstance(), model, root);
  root.remove(mesh);
  expect(mesh.parent).toBeNull();
  binding.dispose();
  expect(mesh.parent).toBeNull();
});

test("a tree that lacks a bone, or has one in another place, is refused by its name", async () => {
  for (const change of [(hand) => hand.removeFromParent(), (hand) => hand.parent.parent.add(hand)]) {
    const { model, root } = await rearrange("named groups");
    change(root.getObjectByName("handL"));
    expect(() => bindModel(graph.createInstance(), model, root)).toThrow('the joint "hand.L"');
  }
});

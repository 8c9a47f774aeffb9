import { readFileSync } from "node:fs";
import { bindModel } from "@animgraph/runtime/three";
import { expect, test } from "vitest";
import { engines } from "../binding/testing/engines.ts";
import { millimetresApart, step } from "../binding/testing/vertices.ts";
import { editGlb } from "./testing/avatars.ts";
import { fitted, loadAvatar, optimize } from "./testing/load-avatar.ts";

const three = engines[5];

// Node decodes no images.
const bytes = editGlb(readFileSync("../shared/samples/characters/vrm/Crimsom.vrm"), (json) => {
  json.materials = json.materials.map(({ name }) => ({ name }));
  json.extensions.VRM.materialProperties = [];
  delete json.extensions.VRM.meta.texture;
});

test("a real VRM 0.x avatar walks under three-vrm as it does without it", async () => {
  const graph = await fitted(bytes);
  const { gltf, vrm } = await loadAvatar(bytes);
  optimize(vrm);
  const [ours, theirs] = [graph.createInstance(), graph.createInstance()];
  const [binding, plain] = [bindModel(ours, gltf), (await three.load(bytes)).bind(theirs, "plainly")];
  for (let frame = 0; frame < 20; frame++) {
    step(ours, binding, 1 / 30);
    vrm.update(1 / 30);
    step(theirs, plain, 1 / 30);
  }
  expect(binding.root.position.z).toBeGreaterThan(0.5);
  expect(millimetresApart(three.drawnVertices(binding.root), three.drawnVertices(plain.root))).toBeLessThan(0.1);
});

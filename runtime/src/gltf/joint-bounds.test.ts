import { Document, NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { readGltf } from "./index.ts";

/** A hip at a height of 2 and a knee at 1, each with two vertices, a control with none, and a rigid shoe on a foot. */
async function legFile(change = (_json) => {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const meshOf = (...positions) => {
    const primitive = document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", Float32Array.from(positions)));
    return [document.createMesh().addPrimitive(primitive), primitive];
  };
  const [hip, knee, control, foot] = ["hip", "knee", "control", "foot"].map((name) => document.createNode(name));
  hip
    .setTranslation([0, 2, 0])
    .addChild(knee.setTranslation([0, -1, 0]))
    .addChild(control);
  knee.addChild(
    foot.addChild(
      document
        .createNode()
        .setTranslation([0, 0, 1])
        .setMesh(meshOf(0, 0, 0, 2, 2, 2)[0]),
    ),
  );
  const inverses = [2, 1, 2, 1].flatMap((height) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -height, 0, 1]);
  const skin = document.createSkin().setInverseBindMatrices(accessor("MAT4", Float32Array.from(inverses)));
  for (const joint of [hip, knee, control, foot]) skin.addJoint(joint);
  const [mesh, primitive] = meshOf(1, 2, 0, -1, 1.5, 0, 0, 1, 1, 0, 0, 0);
  primitive.setAttribute("JOINTS_0", accessor("VEC4", Uint8Array.of(0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)));
  primitive.setAttribute(
    "WEIGHTS_0",
    accessor("VEC4", Float32Array.of(0.9, 0.1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0)),
  );
  document.createScene().addChild(hip).addChild(document.createNode().setMesh(mesh).setSkin(skin));
  const { json, resources } = await new NodeIO().writeJSON(document);
  change(json);
  return [new TextEncoder().encode(JSON.stringify(json)), (path) => resources[path]];
}

test("each joint's bounds hold the vertices that it moves most, in its own space", async () => {
  const [bytes, resolve] = await legFile();
  const { joints, bounds } = structuredClone(await readGltf(bytes, { resolve, bounds: true }));
  expect(Object.fromEntries(joints.map(({ name }, joint) => [name, bounds[joint]]))).toEqual({
    hip: { min: [-1, -0.5, 0], max: [1, 0, 0], centre: [0, -0.25, 0] },
    knee: { min: [0, -1, 0], max: [0, 0, 1], centre: [0, -0.5, 0.5] },
    control: undefined,
    foot: { min: [0, 0, 1], max: [2, 2, 3], centre: [1, 1, 2] },
  });
});

test("vertices are read only on request", async () => {
  expect((await readGltf(...(await legFile()))).bounds).toBeUndefined();
});

test.each([
  ["compressed with Draco", (accessor) => delete accessor.bufferView],
  ["cut short", (accessor) => (accessor.count = 1e9)],
])("a skeleton whose weights are %s is read without bounds", async (_, damage) => {
  const [bytes, resolve] = await legFile(({ meshes, accessors }) =>
    damage(accessors[meshes[1].primitives[0].attributes.WEIGHTS_0]),
  );
  const { joints, bounds } = await readGltf(bytes, { resolve, bounds: true });
  expect([joints.length, bounds]).toEqual([4, undefined]);
});

import { Document, NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { readGltfWithBounds } from "./index.ts";

/** A skinned square of side 1 that is half the hip's and half the knee's, and a rigid square of side 2 on the knee. */
async function squares(change = (_json) => {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const square = () =>
    document
      .createPrimitive()
      .setAttribute("POSITION", accessor("VEC3", Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0)));
  const node = (primitive) => document.createNode().setMesh(document.createMesh().addPrimitive(primitive));
  const skinned = square()
    .setIndices(accessor("SCALAR", Uint16Array.of(0, 1, 2, 2, 1, 3)))
    .setAttribute("JOINTS_0", accessor("VEC4", Uint8Array.from([1, 1, 0, 0].flatMap((joint) => [joint, 0, 0, 0]))))
    .setAttribute("WEIGHTS_0", accessor("VEC4", Float32Array.from([1, 1, 1, 1].flatMap((one) => [one, 0, 0, 0]))));
  const knee = document.createNode("knee").addChild(node(square().setMode(5)).setScale([2, 2, 2]));
  const hip = document.createNode("hip").addChild(knee);
  const skin = document.createSkin().addJoint(hip).addJoint(knee);
  document.createScene().addChild(hip).addChild(node(skinned).setSkin(skin));
  const { json, resources } = await new NodeIO().writeJSON(document);
  change(json);
  return readGltfWithBounds(new TextEncoder().encode(JSON.stringify(json)), (path) => resources[path]);
}

test("points are spread by area, and each goes to the joint that moves it most", async () => {
  const { joints, surface } = await squares();
  const all = surface.reduce((sum, { points }) => sum + points.length, 0);
  const summaries = surface.map(({ joint, isRigid, points }) => {
    const heights = points.filter((_, at) => at % 3 === 1);
    const middle = heights.reduce((sum, height) => sum + height) / heights.length;
    return [`${joints[joint].name}${isRigid ? ", rigid" : ""}`, [points.length / all, middle]];
  });
  const near = (...values) => values.map((value) => expect.closeTo(value, 1.7));
  expect(Object.fromEntries(summaries)).toEqual({
    hip: near(0.1, 0.75),
    knee: near(0.1, 0.25),
    "knee, rigid": near(0.8, 1),
  });
});

test("a mesh whose indices are damaged still gives the skeleton", async () => {
  const { joints, surface } = await squares(({ meshes, accessors }) => {
    accessors[meshes[1].primitives[0].indices].count = 1e9;
  });
  expect([joints.length, surface]).toEqual([2, undefined]);
});

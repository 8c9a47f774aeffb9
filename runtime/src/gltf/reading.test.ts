import { expect, test, vi } from "vitest";
import { readGltf } from "./index.ts";
import { ModelFile, slidingBone } from "./testing/model-file.ts";
import { play } from "./testing/play.ts";
import { compareWithThree, expectWithinTolerance } from "./testing/three-reference.ts";

const near = (values, digits = 5) => values.map((value) => expect.closeTo(value, digits));
const poseAt = async (model, time) => [...play(await readGltf(model.glb()))(time).localPose()];
const skinned = (nodes) => new ModelFile(nodes, { skins: [{ joints: nodes.map((_, index) => index) }] });

test.each([
  ["a .glb", (model) => readGltf(model.glb())],
  ["an ArrayBuffer", (model) => readGltf(new Uint8Array(model.glb()).buffer)],
  ["a .glb at an odd offset", (model) => readGltf(Uint8Array.of(0, ...model.glb()).subarray(1))],
  ["a data URI", (model) => readGltf(model.gltf())],
  ["a data URI in capitals", (model) => readGltf(model.gltf(`DATA:;BASE64,${model.binary.toString("base64")}`))],
  [
    "a data URI of percent escapes",
    (model) =>
      readGltf(model.gltf(`data:application/gltf-buffer,${model.binary.toString("hex").replace(/../g, "%$&")}`)),
  ],
  ["a .gltf with a byte order mark", (model) => readGltf(Buffer.from(`\uFEFF${model.gltf()}`))],
  ["a resolver", (model) => readGltf(model.gltf("keys.bin"), { resolve: async () => model.binary })],
  [
    "a buffer at an odd offset",
    (model) => readGltf(model.gltf("a"), () => Uint8Array.of(0, ...model.binary).subarray(1)),
  ],
  [
    "a resolver that gives an ArrayBuffer",
    (model) => readGltf(model.gltf("a"), () => new Uint8Array(model.binary).buffer),
  ],
])("reads from %s", async (_, read) => {
  expect(play(await read(slidingBone()))(0.25).localPose()[0]).toBe(0.5);
});

test("asks for buffers by their decoded paths, and never for images", async () => {
  const model = slidingBone();
  Object.assign(model.json, { images: [{ uri: "skin.png" }], textures: [{ source: 0 }] });
  const resolve = vi.fn<() => Uint8Array>(() => model.binary);
  await readGltf(model.gltf("my%20keys.bin"), resolve);
  expect(resolve.mock.calls).toEqual([["my keys.bin"]]);
});

test("a rig does not change when the caller reuses the bytes", async () => {
  const bytes = new Uint8Array(slidingBone().glb());
  const rig = await readGltf(bytes);
  bytes.fill(0);
  expect(play(rig)(0.25).localPose()[0]).toBe(0.5);
});

test.each([
  ["zeros", () => ({}), 0],
  [
    "an accessor with an offset",
    (model) => ({ bufferView: model.view(Float32Array.of(9, 1, 0, 0, 2, 0, 0, 3, 0, 0)), byteOffset: 4 }),
    3,
  ],
])("sparse values replace %s", async (_, base, last) => {
  const model = new ModelFile();
  const indices = { bufferView: model.view(Uint8Array.of(1)), componentType: 5121 };
  const sparse = { count: 1, indices, values: { bufferView: model.view(Float32Array.of(7, 8, 9)) } };
  model.clip("sparse", [{ path: "translation", times: [0, 1, 2], values: { count: 3, sparse, ...base(model) } }]);
  expect((await poseAt(model, 1)).slice(0, 3)).toEqual([7, 8, 9]);
  expect((await poseAt(model, 2)).slice(0, 3)).toEqual([last, 0, 0]);
});

test("interleaved keys follow the view's stride", async () => {
  const model = new ModelFile();
  const bufferView = model.view(Float32Array.of(0, 1, 2, 3, 1, 3, 4, 5), { byteStride: 16 });
  model.clip("woven", [
    { path: "translation", times: { bufferView, count: 2 }, values: { bufferView, byteOffset: 4, count: 2 } },
  ]);
  expect((await poseAt(model, 0.5)).slice(0, 3)).toEqual([2, 3, 4]);
});

test.each([
  [Int8Array, 127, -1],
  [Uint8Array, 255, 1],
  [Int16Array, 32767, -1],
  [Uint16Array, 65535, 1],
])("quantized rotations and weights are scaled to their range (%#)", async (Integers, most, sign) => {
  const model = new ModelFile([{ mesh: 0 }]);
  model.mesh(2);
  model.clip("quantized", [
    { path: "rotation", times: [0], values: Integers.of(0, sign * 90, 0, 120) },
    { path: "weights", times: [0], values: Integers.of(sign * most, 51) },
  ]);
  const instance = play(await readGltf(model.glb()))(0);
  expect([...instance.localPose().subarray(3, 7)]).toEqual(near([0, sign * 0.6, 0, 0.8]));
  expect([...instance.morphWeights()]).toEqual(near([sign, 51 / most]));
});

test.each([
  ["turned and scaled", [2, 0, 0, 0, 0, 0, -3, 0, 0, 4, 0, 0, 5, 6, 7, 1]],
  ["mirrored", [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1]],
])("a matrix node that is %s keeps its matrix", async (_, matrix) => {
  const model = new ModelFile([{ matrix, children: [1] }, {}]);
  model.clip("slide", [{ node: 1, path: "translation", times: [0, 1], values: [1, 0, 0, 1, 2, 3] }]);
  expect([
    ...play(await readGltf(model.glb()))(0)
      .modelMatrices()
      .subarray(0, 16),
  ]).toEqual(near(matrix));
  expectWithinTolerance(await compareWithThree(model.glb()));
});

test("with no skin, the joints are the animated nodes and their ancestors, parents first", async () => {
  const model = new ModelFile([
    {},
    { name: "prop" },
    { children: [0, 1], translation: [0, 1, 0] },
    {},
    { name: "camera" },
  ]);
  model.clip(
    undefined,
    [0, 3].map((node) => ({ node, path: "translation", times: [0, 1], values: [0, 0, 0, 1, 2, 3] })),
  );
  const rig = await readGltf(model.glb());
  expect(rig.joints.map(({ name, node, parent }) => [name, node, parent])).toEqual([
    ["#2", 2, -1],
    ["#0", 0, 0],
    ["#3", 3, -1],
  ]);
  expect(rig.animations[0].name).toBe("#0");
  expectWithinTolerance(await compareWithThree(model.glb()));
});

test.each([
  [
    ["arm", "arm", "__proto__"],
    ["arm#0", "arm#1", "__proto__"],
  ],
  [
    ["arm", "arm", "arm#1"],
    ["arm#0", "arm#1", "arm#1#2"],
  ],
  [
    ["#1#2", "", "#1"],
    ["#1#2#0", "#1", "#1#2"],
  ],
])("the joints %j are named %j", async (names, expected) => {
  const rig = await readGltf(skinned(names.map((name) => ({ name }))).glb());
  expect(rig.joints.map(({ name }) => name)).toEqual(expected);
});

test("morphs take their names and rest weights from the mesh, unless the node has weights", async () => {
  const model = new ModelFile([{ mesh: 0 }, { mesh: 1, weights: [0.75] }]);
  model.mesh(2, { weights: [0.5, 0], extras: { targetNames: ["smile", "blink"] } });
  model.mesh(1, { name: "cape", weights: [0.25] });
  const { morphs } = await readGltf(model.glb());
  expect(morphs.map(({ name, bind }) => [name, bind])).toEqual([
    ["smile", 0.5],
    ["blink", 0],
    ["cape#0", 0.75],
  ]);
});

test("a mesh's morphs are those of its first primitive that has any, which in VRM 0.x also names them", async () => {
  const model = new ModelFile([{ mesh: 0 }]);
  model.mesh(2);
  const { primitives } = model.json.meshes[0];
  primitives[0].extras = { targetNames: ["joy", "sorrow"] };
  primitives.unshift({ attributes: primitives[0].attributes });
  expect((await readGltf(model.glb())).morphs.map(({ name }) => name)).toEqual(["joy", "sorrow"]);
});

test.each([
  ["/nodes/0/translation", [2, 0, 0]],
  ["/materials/0/emissiveFactor", [0, 0, 0]],
])("a channel with no node and the pointer %s puts the bone at %j", async (pointer, expected) => {
  const model = slidingBone();
  model.json.skins = [{ joints: [0] }];
  model.json.extensionsRequired = ["KHR_animation_pointer"];
  model.json.animations[0].channels[0].target = { path: "pointer", extensions: { KHR_animation_pointer: { pointer } } };
  expect((await poseAt(model, 1)).slice(0, 3)).toEqual(expected);
});

test("a later glTF 2 reads, as does an unknown extension that is optional or that no clip needs", async () => {
  const model = slidingBone();
  Object.assign(model.json.asset, { version: "2.1", minVersion: "2.0" });
  model.json.extensionsRequired = ["ACME_mesh"];
  model.json.accessors[1].extensions = { ACME_hint: {} };
  model.view(new Uint8Array(4), { extensions: { ACME_mesh: {} } });
  expect((await poseAt(model, 1))[0]).toBe(2);
});

test("a model with 4,096 joints reads, and one more is refused", async () => {
  const bones = (length) => skinned(Array.from({ length }, (_, node) => ({ children: node ? [node - 1] : [] }))).glb();
  expect((await readGltf(bones(4096))).joints).toHaveLength(4096);
  await expect(readGltf(bones(4097))).rejects.toThrow(/4,097 joints, past the limit of 4,096/);
});

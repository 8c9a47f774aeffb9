import { MeshoptEncoder } from "meshoptimizer/encoder";
import { expect, test, vi } from "vitest";
import { readGltf } from "./index.ts";
import { ModelFile, slidingBone, turn } from "./testing/model-file.ts";

const decoder = vi.hoisted(() => ({ loads: 0 }));
vi.mock("meshoptimizer/decoder", (original) => {
  decoder.loads++;
  return original();
});
await MeshoptEncoder.ready;

const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const bytesOf = (floats) => new Uint8Array(Float32Array.from(floats).buffer);
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const lowered = (by) => IDENTITY.with(13, -by);

/** One bone with a skin and a clip, all of it compressed as gltfpack does, with a fallback buffer that does not exist. */
function compressedModel(extension, version) {
  const model = new ModelFile();
  let fallbackLength = 0;
  function compressed(bytes, byteStride, filter, accessor) {
    const count = bytes.length / byteStride;
    const encoded = MeshoptEncoder.encodeGltfBuffer(bytes, count, byteStride, "ATTRIBUTES", version);
    const bufferView = model.view(new Uint8Array(encoded));
    const stored = { ...model.json.bufferViews[bufferView], byteStride, count, mode: "ATTRIBUTES", filter };
    const view = { buffer: 1, byteOffset: fallbackLength, byteLength: bytes.length };
    model.json.bufferViews[bufferView] = { ...view, extensions: { [extension]: stored } };
    fallbackLength += bytes.length;
    return { bufferView, count, ...accessor };
  }
  const times = compressed(bytesOf([0, 1]), 4);
  const rotations = MeshoptEncoder.encodeFilterQuat(Float32Array.of(...turn(20), ...turn(90)), 2, 8, 16);
  const positions = MeshoptEncoder.encodeFilterExp(Float32Array.of(0, 1, 0, 2, 1, 0.5), 2, 12, 16);
  model.clip("packed", [
    {
      path: "rotation",
      times,
      values: compressed(rotations, 8, "QUATERNION", { componentType: 5122, normalized: true }),
    },
    { path: "translation", times, values: compressed(positions, 12, "EXPONENTIAL") },
  ]);
  model.json.skins = [
    { joints: [0], inverseBindMatrices: model.accessor(compressed(bytesOf(lowered(2)), 64), "MAT4") },
  ];
  model.json.buffers.push({
    byteLength: fallbackLength,
    uri: "gone.bin",
    extensions: { [extension]: { fallback: true } },
  });
  model.json.extensionsRequired = [extension];
  return model;
}

test("the meshopt decoder is loaded for compressed keys, and not for a compressed mesh", async () => {
  const model = slidingBone();
  const bufferView = model.view(new Uint8Array(4), { extensions: { EXT_meshopt_compression: {} } });
  const attributes = { POSITION: model.accessor({ bufferView, count: 1 }, "VEC3") };
  model.json.meshes = [
    { primitives: [{ attributes }, { attributes, extensions: { KHR_draco_mesh_compression: {} } }] },
  ];
  model.json.nodes.push({ mesh: 0 });
  model.json.extensionsRequired = ["EXT_meshopt_compression", "KHR_draco_mesh_compression"];
  expect(await readGltf(model.glb())).toMatchObject({ hasMesh: true, animations: [{ duration: 1 }] });
  expect(decoder.loads).toBe(0);
  await readGltf(compressedModel("EXT_meshopt_compression", 0).glb());
  expect(decoder.loads).toBe(1);
});

test.each([
  ["EXT_meshopt_compression", 0],
  ["KHR_meshopt_compression", 1],
])("%s gives back the keys and bind matrices that went in", async (extension, version) => {
  const { animations, skins, hasMesh } = await readGltf(compressedModel(extension, version).glb());
  const [rotation, translation] = animations[0].tracks;
  expect([...rotation.times]).toEqual([0, 1]);
  expect([...rotation.values]).toEqual(near([...turn(20), ...turn(90)], 4));
  expect([...translation.values]).toEqual(near([0, 1, 0, 2, 1, 0.5], 4));
  expect([...skins[0].inverseBindMatrices]).toEqual(lowered(2));
  expect(hasMesh).toBe(false);
});

test.each([
  ["damaged", (_, stored) => stored.byteOffset++, /meshopt data of buffer view 0 is damaged/],
  ["of an unknown mode", (_, stored) => (stored.mode = "LATER"), /meshopt data of buffer view 0/],
  ["of an unknown filter", (_, stored) => (stored.filter = "LATER"), /meshopt data of buffer view 0/],
  ["longer than its view", (_, stored) => (stored.count = 2 ** 30), /Accessor 0 claims more data/],
  ["past the limit", (view, stored) => (view.byteLength = 4 * (stored.count = 2 ** 29)), /limit of 1,024 MB/],
])("refuses meshopt data that is %s", async (_, edit, message) => {
  const model = compressedModel("EXT_meshopt_compression", 0);
  const [view] = model.json.bufferViews;
  edit(view, view.extensions.EXT_meshopt_compression);
  await expect(readGltf(model.glb())).rejects.toThrow(message);
});

test("skins keep their order, name joints by their place in the rig, and default to identity", async () => {
  const model = new ModelFile([{ name: "hand" }, { name: "arm", children: [0] }]);
  const matrices = Float32Array.of(...lowered(1), ...lowered(Number.NaN));
  const inverseBindMatrices = model.accessor({ bufferView: model.view(matrices), count: 2 }, "MAT4");
  model.json.skins = [{ joints: [0, 1], inverseBindMatrices }, { joints: [1] }];
  expect((await readGltf(model.glb())).skins).toEqual([
    { joints: [1, 0], inverseBindMatrices: Float32Array.of(...lowered(1), ...IDENTITY) },
    { joints: [0], inverseBindMatrices: Float32Array.from(IDENTITY) },
  ]);
  model.json.accessors[0].count = 1;
  await expect(readGltf(model.glb())).rejects.toThrow(/Skin 0 has fewer inverse bind matrices than its 2 joints/);
});

const bones = { hips: { node: 1 }, leftThumbMetacarpal: { node: 0 }, jaw: { node: 9 } };
const oldBones = [
  { bone: "hips", node: 1 },
  { bone: "leftThumbProximal", node: 0 },
  { bone: "jaw", node: -1 },
];
test.each([
  ["VRM", oldBones],
  ["VRMC_vrm", bones],
  ["VRMC_vrm_animation", bones],
])("the human bones of %s are joints, though nothing skins or moves them", async (extension, humanBones) => {
  const nodes = [{}, { name: "pelvis", children: [0] }, { name: "lamp" }];
  const model = new ModelFile(nodes, { extensions: { [extension]: { humanoid: { humanBones } } } });
  const { joints, humanoid } = await readGltf(model.glb());
  expect(joints.map(({ name }) => name)).toEqual(["pelvis", "#0"]);
  expect(humanoid).toEqual({ hips: "pelvis", leftThumbMetacarpal: "#0" });
});

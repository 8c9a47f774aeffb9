import { readGltf } from "@animgraph/runtime/gltf";
import { NodeIO } from "@gltf-transform/core";
import { validateBytes } from "gltf-validator";
import { expect, test } from "vitest";
import { PNG, slidingBone } from "../../files/testing/files.ts";
import { packCharacter } from "./pack-character.ts";

const TIMES = [0, 1];
const KEYS = [7, 7, 7, 8, 8, 8];
const POSITIONS = [0, 0, 0, 1, 0, 0, 0, 2, 0];
const EXTRA = [3, 4, 5];

const floats = (values) => Buffer.from(Float32Array.from(values).buffer);

/** A triangle on a sliding node. Its vertices lie in one view with the keys, and its accessor comes after theirs. */
function model(changes = {}) {
  const bin = floats([...TIMES, ...POSITIONS, ...KEYS, ...EXTRA]);
  const float = { bufferView: 0, componentType: 5126, type: "VEC3" };
  const { gltf } = slidingBone({
    nodes: [{ name: "bone", mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 2 } }] }],
    buffers: [{ uri: "my%20data.bin", byteLength: 80 }],
    bufferViews: [
      { buffer: 0, byteLength: 68 },
      { buffer: 0, byteOffset: 68, byteLength: 12 },
    ],
    accessors: [
      { ...float, type: "SCALAR", count: 2, min: [0], max: [1] },
      { ...float, byteOffset: 44, count: 2 },
      { ...float, byteOffset: 8, count: 3, min: [0, 0, 0], max: [1, 2, 0] },
      { ...float, bufferView: 1, count: 1 },
    ],
    ...changes,
  });
  const files = { "my data.bin": bin, "skin.jpg": PNG, "notes.txt": Buffer.from("no image") };
  return [gltf, (path) => files[path]] as const;
}

/** As glTF-Transform reads it, once the Khronos validator has found no error. */
async function pack(changes = {}) {
  const bytes = await packCharacter(...model(changes));
  const { messages } = (await validateBytes(bytes)).issues;
  expect(messages.filter(({ severity }) => severity === 0)).toEqual([]);
  const io = new NodeIO().setLogger({ debug() {}, info() {}, warn() {}, error() {} });
  return { bytes, json: (await io.binaryToJSON(bytes)).json, root: (await io.readBinary(bytes)).getRoot() };
}

const positionsIn = (root) => [...root.listMeshes()[0].listPrimitives()[0].getAttribute("POSITION").getArray()];

test("of a view that holds keys and vertices, only the vertices stay", async () => {
  const { json, root } = await pack();
  expect(positionsIn(root)).toEqual(POSITIONS);
  expect(json.buffers).toEqual([{ byteLength: 4 * POSITIONS.length }]);
  expect(json.accessors).toHaveLength(1);
  expect(json.animations).toBeUndefined();
});

test("a node that only an animation made a joint is still one", async () => {
  const { bytes, json } = await pack({ asset: { version: "2.0", extras: { title: "Hero" } } });
  expect(json.asset.extras).toEqual({ title: "Hero", animatedNodes: [0] });
  expect((await readGltf(bytes)).joints).toMatchObject([{ name: "bone", node: 0, parent: -1 }]);
});

test("an unknown extension still finds its accessor and its view", async () => {
  const extensions = { ACME_cloth: { pins: 3, data: 1 } };
  const { bytes, json, root } = await pack({ extensionsUsed: ["ACME_cloth"], extensions });
  expect(json.extensions).toEqual(extensions);
  expect(json.accessors[3].bufferView).toBe(1);
  expect([...root.listAccessors()[3].getArray()]).toEqual(EXTRA);
  expect(positionsIn(root)).toEqual(POSITIONS);
  expect(Buffer.from(bytes).includes(floats(KEYS))).toBe(false);
});

test("textures move inside, each once, with the type that their bytes have", async () => {
  const uris = ["skin.jpg", "skin.jpg", `data:application/octet-stream;base64,${PNG.toString("base64")}`];
  const { json, root } = await pack({ images: uris.map((uri) => ({ uri })) });
  expect(json.images).toEqual([1, 1, 2].map((bufferView) => ({ bufferView, mimeType: "image/png" })));
  for (const texture of root.listTextures()) expect(PNG.equals(texture.getImage())).toBe(true);
});

test("a texture that is no image is named", async () => {
  await expect(pack({ images: [{ uri: "notes.txt" }] })).rejects.toThrow('The texture "notes.txt" is not a PNG');
});

test("a skeleton with no mesh is left with no buffer", async () => {
  const { json } = await pack({ nodes: [{ name: "bone" }], meshes: undefined });
  expect(Object.keys(json)).toEqual(["asset", "nodes"]);
});

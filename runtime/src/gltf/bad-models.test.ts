import { expect, test } from "vitest";
import { AnimGraphError } from "../index.ts";
import { readGltf } from "./index.ts";
import { ModelFile, slidingBone } from "./testing/model-file.ts";

async function expectRefusal(reading, message, code = "bad-model") {
  const error = await reading.then(
    () => "accepted",
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(AnimGraphError);
  expect(error.diagnostics).toMatchObject([{ code, message: expect.stringMatching(message) }]);
}

function edited(edit) {
  const model = slidingBone();
  edit(model.json);
  return model.glb();
}

test.each([
  ["", /empty.*again/],
  ["version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n", /Git LFS pointer.*git lfs pull/],
  ["\n<!DOCTYPE html><html></html>", /web page.*raw file/],
  ["PK\u0003\u0004", /zip.*Unpack/],
  ["v 0 0 0", /not a glTF model/],
  ['{"format":"animgraph"}', /no "asset"/],
  ['{"asset":{"version":"1.0"}}', /glTF 1.0.*Export it as glTF 2.0/],
])("says what %j is", (text, message) => expectRefusal(readGltf(Buffer.from(text)), message));

test.each(["glb", "gltf"])("a .%s cut at any length is called truncated", async (form) => {
  const bytes = slidingBone()[form]();
  for (let length = 1; length < bytes.length; length++)
    await expectRefusal(readGltf(bytes.subarray(0, length)), /truncated.*again/);
});

test("a buffer that is short, missing or out of reach is named", async () => {
  const model = slidingBone();
  const bytes = model.gltf("keys.bin");
  await expectRefusal(
    readGltf(bytes, () => model.binary.subarray(4)),
    /"keys.bin" is truncated: it has 28 of its 32/,
  );
  await expectRefusal(
    readGltf(bytes, () => new Uint8Array(model.binary).buffer.slice(4)),
    /"keys.bin" is truncated/,
  );
  await expectRefusal(
    readGltf(bytes, () => Promise.reject(new Error("gone"))),
    /"keys.bin".*gone.*beside/,
    "missing-file",
  );
  await expectRefusal(readGltf(bytes), /"keys.bin".*`resolve`/);
});

test.each([
  ["a cycle", (json) => (json.nodes = [{ children: [1] }, { children: [0] }]), /node 0 has a cycle/],
  ["its own child", (json) => (json.nodes = [{ children: [0] }]), /cycle/],
  ["two parents", (json) => json.nodes.push({ children: [0] }, { children: [0] }), /Node 0 has two parents/],
  ["a missing node", (json) => (json.skins = [{ joints: [7] }]), /node 7, which it does not have/],
  ["a bad transform", (json) => (json.nodes[0].scale = [1, null, 1]), /transform of node 0/],
  ["an oversized accessor", (json) => (json.accessors[1].count = 2 ** 31), /Accessor 1 claims more data/],
  ["an oversized view", (json) => (json.bufferViews[1].byteLength = 999), /Accessor 1 claims more data/],
  ["too few values", (json) => (json.accessors[1].count = 1), /3 numbers where its 2 keys need 6/],
  [
    "an unknown interpolation",
    (json) => (json.animations[0].samplers[0].interpolation = "constructor"),
    /interpolation "constructor"/,
  ],
  [
    "a sparse value past its accessor's end",
    (json) => {
      const indices = { bufferView: 0, byteOffset: 4, componentType: 5125 };
      json.accessors[1].sparse = { count: 1, indices, values: { bufferView: 1 } };
    },
    /Accessor 1 has a sparse value past its end/,
  ],
  ["a later minVersion", (json) => (json.asset = { version: "2.1", minVersion: "2.1" }), /needs glTF 2.1.*Export/],
  [
    "keys in a second buffer that has no URI",
    (json) => (json.bufferViews[1].buffer = json.buffers.push(json.buffers[0]) - 1),
    /buffer is missing/,
  ],
  [
    "a channel whose node is null",
    (json) => (json.animations[0].channels[0].target.node = null),
    /refers to node null/,
  ],
  ["an animation that is null", (json) => (json.animations = [null]), /format: \/animations\/0 is not an object/],
  ["children that are a number", (json) => (json.nodes[0].children = 1), /\/nodes\/0\/children is not a list/],
  [
    "a channel with no target",
    (json) => delete json.animations[0].channels[0].target,
    /channels\/0\/target is missing/,
  ],
  ["a URI that is a number", (json) => (json.buffers[0].uri = 1), /\/buffers\/0\/uri is not text/],
  ["a count that is a list", (json) => (json.accessors[1].count = [2]), /\/accessors\/1\/count is not a number/],
  ["a version that is an object", (json) => (json.asset.version = { toString: 1 }), /only glTF 2 can be read/],
])("refuses a model with %s", (_, edit, message) => expectRefusal(readGltf(edited(edit)), message));

test.each([
  [{ values: [0, 0, 0, Number.NaN, 0, 0] }, "NaN or infinite"],
  [{ times: [0, Infinity] }, "NaN or infinite"],
  [{ times: [1, 0] }, "out of order"],
])("names the clip and the joint of bad keys (%#)", (track, fault) =>
  expectRefusal(readGltf(slidingBone(track).glb()), new RegExp(`"slide", the translation of "bone" has .*${fault}`)),
);

test.each([
  ["buffer", (json) => json.buffers[0]],
  ["buffer view", (json) => json.bufferViews[1]],
  ["accessor", (json) => json.accessors[1]],
  ["sampler", (json) => json.animations[0].samplers[0]],
  ["target", (json) => json.animations[0].channels[0].target],
])("names an unknown extension that a clip's %s requires", (_, partOf) => {
  const bytes = edited((json) => {
    json.extensionsRequired = ["ACME_packing"];
    partOf(json).extensions = { ACME_packing: {} };
  });
  return expectRefusal(readGltf(bytes), /need the extension "ACME_packing".*without/);
});

test("clips past 1 GB are refused before they are decoded", () =>
  expectRefusal(readGltf(slidingBone({ values: { count: 2 ** 28 } }).glb()), /limit of 1,024 MB/, "limit-exceeded"));

test("keys that many channels share count once for each, since each gets a copy", async () => {
  const model = new ModelFile().clip("spin", [
    { path: "rotation", times: { count: 2 ** 20 }, values: { count: 2 ** 20 } },
  ]);
  model.json.animations = Array(65).fill(model.json.animations[0]);
  await expectRefusal(readGltf(model.glb()), /limit of 1,024 MB/, "limit-exceeded");
});

test("a file past 512 MB is refused", () =>
  expectRefusal(readGltf(new Uint8Array(2 ** 29 + 1)), /limit of 512 MB/, "limit-exceeded"));

test("null stands for a list that is left out", async () => {
  const withNulls = edited((json) => (json.skins = json.nodes[0].children = null));
  expect(await readGltf(withNulls)).toEqual(await readGltf(slidingBone().glb()));
});

test("a mesh's morph targets count for each node that shows it", async () => {
  const shownBy = (nodes) => {
    const model = new ModelFile(Array(nodes).fill({ mesh: 0 }));
    model.mesh(256);
    return readGltf(model.glb());
  };
  expect((await shownBy(256)).morphs).toHaveLength(65_536);
  await expectRefusal(shownBy(257), /limit of 65,536 morph targets/, "limit-exceeded");
});

test("millions of morph tracks are refused, however few keys they have", () => {
  const model = new ModelFile([{ mesh: 0 }]);
  model.mesh(1024);
  model.clip("smile", [{ path: "weights", times: [0], values: { count: 1024 } }]);
  model.json.animations = Array(4096).fill(model.json.animations[0]);
  return expectRefusal(readGltf(model.glb()), /limit of 1,024 MB/, "limit-exceeded");
});

test("JSON that is too long for a string is not called damaged", () => {
  const bytes = new Uint8Array(2 ** 29);
  bytes.set(Buffer.from("{"));
  return expectRefusal(readGltf(bytes), /JSON reaches the limit of 512 MB.*\.glb/, "limit-exceeded");
});

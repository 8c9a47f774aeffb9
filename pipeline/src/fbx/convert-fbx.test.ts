import { queryObjects } from "node:v8";
import { readGltf } from "@animgraph/runtime/gltf";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { NodeIO } from "@gltf-transform/core";
import { AnimationMixer } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { PNG } from "../files/testing/files.ts";
import { convertFbx } from "./convert-fbx.ts";
import { fbxText } from "./testing/fbx-text.ts";
import { compareClip, corners, expectValidGltf } from "./testing/three-fbx.ts";

const convert = (bytes, texture?) => convertFbx(bytes, async () => texture);
const near = (values) => values.map((value) => expect.closeTo(value, 5));

test.each([
  [{}, 0.01],
  [{ zUp: true }, 0.01],
  [{ centimetresPerUnit: 2.54 }, 0.0254],
])("a file of %j comes out upright and in metres, with its skin, morph and clip", async (options, unit) => {
  const { glb, warnings } = await convert(fbxText(options));
  await expectValidGltf(glb);
  expect(warnings).toEqual([]);
  expect(await readGltf(glb)).toMatchObject({
    joints: [{ name: "mixamorig:Hips" }, { name: "mixamorig:Spine" }, { name: "mixamorig:End" }, { name: "Body" }],
    morphs: [{ name: "wide" }],
    animations: [{ name: "mixamo.com", duration: 1 }],
  });

  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, "");
  const inUnits = () => corners(scene, 1 / (100 * unit)).flatMap((corner) => corner.toArray());
  expect(inUnits()).toEqual(near([0, 1, 0, 0.2, 1, 0, 0, 1.8, 0]));
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  mixer.update(0.5);
  const bent = 0.3 * Math.SQRT1_2;
  expect(inUnits()).toEqual(near([0, 1, 1, 0.25, 1, 1, 0, 1.5 + bent, 1 + bent]));
});

test("a joint with a pre-rotation and a post-rotation plays as in three.js", async () => {
  const spine = [
    'P: "PreRotation", "Vector3D", "Vector", "",10,20,30',
    'P: "PostRotation", "Vector3D", "Vector", "",0,40,5',
  ];
  const fbx = fbxText({ spine: ['P: "RotationActive", "bool", "", "",1', ...spine] });
  const worst = await compareClip(fbx, (await convert(fbx)).glb, [0, 0.4, 1], 0.01);
  expect(worst.millimetres).toBeLessThan(0.1);
  expect(worst.degrees).toBeLessThan(0.1);
});

test("a texture is embedded, and one that is missing or of another format is a warning", async () => {
  const fbx = fbxText({ texture: "C:\\art\\skin.png" });
  const { glb } = await convert(fbx, PNG);
  await expectValidGltf(glb);
  const [primitive] = (await new NodeIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
  expect([...primitive.getMaterial().getBaseColorTexture().getImage()]).toEqual([...PNG]);
  // FBX counts V from the bottom, and glTF from the top.
  expect([...primitive.getAttribute("TEXCOORD_0").getArray()]).toEqual([0, 1, 1, 1, 0, 0.25]);
  expect((await convert(fbx)).warnings).toEqual([expect.stringContaining("texture skin.png is missing")]);
  expect((await convert(fbx, Uint8Array.of(0, 0, 2))).warnings).toEqual([
    expect.stringContaining("neither PNG nor JPEG"),
  ]);
});

test.each([1, -1])("a normal map comes with the file's tangents, whose bitangent is %i up", async (bitangent) => {
  const { glb } = await convert(fbxText({ zUp: true, texture: "bumps.png", bitangent }), PNG);
  await expectValidGltf(glb);
  const [primitive] = (await new NodeIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
  // In glTF the bitangent is normal × tangent × w, and +Z × +X is +Y.
  expect(primitive.getAttribute("NORMAL").getElement(0, [])).toEqual(near([0, 0, 1]));
  expect(primitive.getAttribute("TANGENT").getElement(0, [])).toEqual(near([1, 0, 0, bitangent]));
});

test.each([
  ["joints with no common root", '"OO",2,1', '"OO",2,0'],
  ["a mesh above its joints", '"OO",1,0', '"OO",1,4'],
  ["a mesh below a joint", '"OO",4,0', '"OO",4,2'],
  ["two clusters on one joint", '"OO",2,13', '"OO",1,13'],
])("a file with %s converts to valid glTF", async (_, link, relinked) => {
  const text = new TextDecoder().decode(fbxText());
  expect(text).toContain(`${link}\n`);
  await expectValidGltf((await convert(new TextEncoder().encode(text.replace(`${link}\n`, `${relinked}\n`)))).glb);
});

test("a take too long to sample is refused before it is", async () => {
  await expect(convert(fbxText({ seconds: 1e7 }))).rejects.toThrow(/animation takes .* limit of 1,024 MB/);
});

test("a conversion leaves none of its matrices in memory", async () => {
  const before = queryObjects(Matrix);
  await convert(fbxText({ seconds: 10 }));
  expect(queryObjects(Matrix)).toBeLessThanOrEqual(before);
});

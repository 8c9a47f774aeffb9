// One small generated file for each way that FBX differs from glTF. Lengths are in centimetres.
import { NodeIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { PNG } from "../files/testing/files.ts";
import { convertFbx } from "./convert-fbx.ts";
import { fbxText } from "./testing/fbx-text.ts";
import { cornersAt, expectValidGltf } from "./testing/three-fbx.ts";

const near = (values) => values.map((value) => expect.closeTo(value, 3));
const scaling = (...scale) => `P: "Lcl Scaling", "Lcl Scaling", "", "A",${scale.join()}`;
const bent = 'P: "Lcl Rotation", "Lcl Rotation", "", "A",90,0,0';

/** Converts the generated file, after putting each pair's second text in place of its first. */
async function convert(options, ...changes) {
  const text = changes.reduce(
    (all, [from, to]) => {
      expect(all).toMatch(from);
      return all.replace(from, to);
    },
    new TextDecoder().decode(fbxText(options)),
  );
  const { glb, warnings } = await convertFbx(new TextEncoder().encode(text), async () => undefined);
  await expectValidGltf(glb);
  const [primitive] = (await new NodeIO().readBinary(glb)).getRoot().listMeshes()[0].listPrimitives();
  const corner = async (index, time?) =>
    (await cornersAt(glb, time && "mixamo.com", time))[index].multiplyScalar(100).toArray();
  return { warnings, primitive, corner };
}
const withObjects = (objects, links) => [
  ["Objects:  {", `Objects:  {\n${objects.join("\n")}`],
  ["Connections:  {", `Connections:  {\n${links.map((link) => `C: ${link}`).join("\n")}`],
];

// The spine starts 50 above the hips, scaled by Y, and its tip is 30 along it: by Y along the spine's own axes, by Z
// along the hips' once the spine is bent, and unscaled if the spine compensates.
test.each([
  [0, [1, 2, 3], 60],
  [1, [1, 2, 3], 90],
  [2, [1, 2, 3], 30],
  [0, [2, 2, 2], 60],
  [2, [2, 2, 2], 30],
])("InheritType %i under a scale of %j, at rest and in a take", async (inheritType, scale, length) => {
  const resting = await convert({ inheritType, hips: [scaling(...scale)], spine: [bent] });
  expect(await resting.corner(2)).toEqual(near([0, 200, length]));
  const growing = await convert({ inheritType, hipsGrowTo: scale });
  expect(await growing.corner(2)).toEqual(near([0, 180, 0]));
  expect(await growing.corner(2, 1)).toEqual(near([0, 200, 200 + length]));
  expect(await growing.corner(1, 1)).toEqual(near([30 * scale[0], 100, 200]));
});

test("a scaling pivot stays in place", async () => {
  const { corner } = await convert({ spine: [scaling(2, 2, 2), 'P: "ScalingPivot", "Vector3D", "", "",0,30,0'] });
  expect(await corner(2)).toEqual(near([0, 180, 0]));
});

test("a shape rests at the weight in its child node", async () => {
  const { corner } = await convert({}, ["DeformPercent: 0", "DeformPercent: -40"]);
  expect(await corner(1)).toEqual(near([16, 100, 0]));
});

test("FullWeights is a share for each vertex, or the weight at which one shape is reached", async () => {
  const fullWeights = /FullWeights: [^}]*/;
  const shares = await convert(
    {},
    [fullWeights, "FullWeights: *2 { a: 25,50"],
    [/Indexes: \*1 \{\s*a: 1\s[^V]*Vertices: [^}]*/, "Indexes: *2 { a: 0,1 }\nVertices: *6 { a: 8,0,0,8,0,0"],
  );
  expect([(await shares.corner(0, 1))[0], (await shares.corner(1, 1))[0]]).toEqual(near([2, 24]));
  const early = await convert({}, [fullWeights, "FullWeights: *1 { a: 50"]);
  expect((await early.corner(1, 0.5))[0]).toBeCloseTo(30, 3);
});

test("a shape's curve may be named after the shape", async () => {
  const { corner } = await convert({}, ["d|DeformPercent", "d|wide"]);
  expect((await corner(1, 1))[0]).toBeCloseTo(30, 3);
});

test("a vertex with no weights stays with its mesh", async () => {
  const { corner } = await convert({}, [
    /Indexes: \*2 [^W]*Weights: [^}]*/,
    "Indexes: *1 { a: 1 }\nWeights: *1 { a: 1",
  ]);
  expect(await corner(0, 1)).toEqual(near([0, 100, 0]));
  expect(await corner(1, 1)).toEqual(near([30, 100, 200]));
});

const COLOURS = `LayerElementColor: 0 {
  MappingInformationType: "ByPolygonVertex"
  ReferenceInformationType: "Direct"
  Colors: *12 { a: 1,0.5,0,0.5,0,1,0,1,0,0,1,1 }
}
`;
const base64 = PNG.toString("base64");
const EMBEDDED = withObjects(
  [`Video: 22, "Video::skin", "Clip" {\nContent: ,\n"${base64.slice(0, 40)}",\n"${base64.slice(40)}"\n}`],
  ['"OO",22,21'],
);

test("vertex colours become linear, and a second set is a warning", async () => {
  const { primitive, warnings } = await convert({}, ["LayerElementUV", `${COLOURS}${COLOURS}$&`]);
  expect(primitive.getAttribute("COLOR_0").getElement(0, [])).toEqual(near([1, 0.214, 0, 0.5]));
  expect(warnings).toEqual(["The mesh “Body” has 2 colour sets. Only the first is kept."]);
});

test("a base64 texture is embedded, and vertex colours do not darken it", async () => {
  const { primitive, warnings } = await convert({ texture: "skin.png" }, ...EMBEDDED, [
    "LayerElementUV",
    `${COLOURS}$&`,
  ]);
  expect([...primitive.getMaterial().getBaseColorTexture().getImage()]).toEqual([...PNG]);
  expect(primitive.listSemantics().filter((name) => name.includes("COLOR"))).toEqual(["_COLOR_0"]);
  expect(warnings).toEqual([]);
});

const shape = (id) =>
  `Geometry: ${id}, "Geometry::half", "Shape" {\nIndexes: *1 { a: 1 }\nVertices: *3 { a: 1,0,0 }\n}`;

test("what glTF lacks is a warning that names the part", async () => {
  const { warnings } = await convert(
    {},
    ["Version: 101", 'SkinningType: "DualQuaternion"'],
    [/FullWeights: [^}]*/, "FullWeights: *2 { a: 50,100"],
    ...withObjects([shape(17)], ['"OO",17,15']),
  );
  expect(warnings.join("\n")).toMatch(/“Body” is skinned with dual quaternions.*\n.*“wide” has in-betweens/);
});

test("a take of 100 hours is refused by name", async () => {
  await expect(convert({ seconds: 360_000 })).rejects.toThrow(/“mixamo.com” of 360,000 seconds.* limit of/);
  await expect(convert({ seconds: 36_000 })).rejects.toThrow(/“mixamo.com” of 36,000 seconds.* limit of 2,000,000/);
});

const ids = (count, first = 100) => Array.from({ length: count }, (_, at) => first + at);

test("objects that share their children, level after level, are refused", async () => {
  const models = ids(80).map((id) => `Model: ${id}, "Model::copy", "Null" {\n}`);
  const links = ids(78, 102).flatMap((id) => [2, 1].map((back) => `"OO",${id},${id - (id % 2) - back}`));
  const changes = withObjects(models, ['"OO",100,0', ...links]);
  await expect(convert({}, ...changes)).rejects.toThrow(/limit of 50,000 repeated objects/);
});

test("takes that share one long curve are refused", async () => {
  const stacks = ids(500).map((id) => `AnimationStack: ${id}, "AnimStack::again", "" {\n}`);
  const changes = withObjects(
    stacks,
    ids(500).map((id) => `"OO",31,${id}`),
  );
  const keys = [/KeyTime: [^}]*/, `KeyTime: *5000 { a: ${ids(5000).join()}`];
  await expect(convert({}, ...changes, keys)).rejects.toThrow(/“again” shares curves past the limit/);
});

test("many shapes on a large mesh are refused before they are written out", async () => {
  const channels = ids(3000).map((id) => `Deformer: ${id}, "SubDeformer::again", "BlendShapeChannel" {\n}`);
  const links = ids(3000).flatMap((id) => [`"OO",${id},14`, `"OO",16,${id}`]);
  const corners = ids(18_000, 0).map((point) => (point % 3 === 2 ? ~point : point));
  const mesh = `Vertices: *54000 { a: ${ids(54_000).join()} }\nPolygonVertexIndex: *18000 { a: ${corners.join()}`;
  const changes = [[/Vertices: [^P]*PolygonVertexIndex: [^}]*/, mesh], ...withObjects(channels, links)];
  await expect(convert({}, ...changes)).rejects.toThrow(/mesh “Body”.*limit of 512 MB/);
});

test("a stray closing brace is refused with its line", async () => {
  await expect(convert({}, ["FBXHeaderExtension", "}\n$&"])).rejects.toThrow(/line 3 has a stray }/);
});

test.each(["\r\n", "\r"])("a text file's lines may end in %j", async (ending) => {
  const { corner } = await convert({}, [/\n/g, ending]);
  expect(await corner(1, 1)).toEqual(near([30, 100, 200]));
});

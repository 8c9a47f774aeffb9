// Each OBJ is a scene as the program that exported the FBX file drew it.
import { readFileSync } from "node:fs";
import { NodeIO } from "@gltf-transform/core";
import { Box3, Vector3 } from "three";
import { expect, test } from "vitest";
import { convertFbx } from "./convert-fbx.ts";
import { corners, cornersAt, expectValidGltf, loadFbxInThree } from "./testing/three-fbx.ts";

const read = (name) => readFileSync(`../shared/samples/${name}`);
const convert = (name) => convertFbx(read(name), async () => undefined);
const documentOf = async (glb) => (await new NodeIO().readBinary(glb)).getRoot();

function objPoints(name, metresPerUnit) {
  const lines = String(read(`fbx-cases/${name}.obj`)).match(/^v .*/gm);
  return lines.map((line) => new Vector3(...line.split(/\s+/).slice(1, 4).map(Number)).multiplyScalar(metresPerUnit));
}

/** How far a point of either set is from the other set at most, as a share of the second's size. */
function errorBetween(ours, theirs) {
  const farthest = (from, to) =>
    from.reduce(
      (most, a) =>
        Math.max(
          most,
          to.reduce((near, b) => Math.min(near, a.distanceToSquared(b)), Infinity),
        ),
      0,
    );
  const size = new Box3().setFromPoints(theirs).getSize(new Vector3()).length();
  return Math.sqrt(Math.max(farthest(ours, theirs), farthest(theirs, ours))) / size;
}

test.each([
  ["maya_game_sausage_7500_binary_combined", "maya_game_sausage_wiggle_18", 0.01, "wiggle", 17],
  ["maya_game_sausage_7500_binary_combined", "maya_game_sausage_deform_15", 0.01, "deform", 15],
  ["motionbuilder_sausage_rrss_7700_binary", "motionbuilder_sausage_rrss_24", 0.01, "Take 001", 24],
  ["blender_331_static_blend_shape_7400_binary", "blender_331_static_blend_shape", 1, undefined, 0],
  ["blender440_shape_weight_anim_7400_binary", "blender440_shape_weight_anim_15", 1, "Cube|Action", 15],
  ["blender_293_half_skinned_7400_binary", "blender_293_half_skinned", 1, undefined, 0],
])("%s has the shape of %s.obj", async (fbx, obj, metresPerUnit, take, frame) => {
  const { glb, warnings } = await convert(`fbx-cases/${fbx}.fbx`);
  await expectValidGltf(glb);
  const error = errorBetween(await cornersAt(glb, take, frame / 24), objPoints(obj, metresPerUnit));
  console.info(`${obj}: ${(100 * error).toFixed(4)}% of its size`, warnings);
  expect(error).toBeLessThan(1e-3);
});

test("vertex colours are those that three.js reads, and further sets are named", async () => {
  const name = "fbx-cases/maya_color_sets_7500_binary.fbx";
  const { glb, warnings } = await convert(name);
  await expectValidGltf(glb);
  const [primitive] = (await documentOf(glb)).listMeshes()[0].listPrimitives();
  const colours = primitive.getAttribute("COLOR_0");
  const ours = Array.from(primitive.getIndices().getArray(), (at) => new Vector3(...colours.getElement(at, [])));
  const { color } = loadFbxInThree(read(name)).getObjectByProperty("isMesh", true).geometry.attributes;
  const theirs = Array.from({ length: color.count }, (_, at) => new Vector3().fromBufferAttribute(color, at));
  expect(errorBetween(ours, theirs)).toBeLessThan(1e-4);
  expect(warnings).toEqual([expect.stringMatching(/“pCube1” has 4 colour sets/)]);
});

test("a text file's embedded texture is kept", async () => {
  const name = "fbx-cases/maya_textured_cube_7500_ascii.fbx";
  const { glb, warnings } = await convert(name);
  await expectValidGltf(glb);
  expect(warnings).toEqual([]);
  const image = (await documentOf(glb)).listMaterials()[0].getBaseColorTexture().getImage();
  expect(String(read(name))).toContain(`"${Buffer.from(image).toString("base64")}"`);
});

test.each([
  ["rocketbox-male.fbx", 0.01],
  ["kenney-large-female.fbx", 0.01],
])("%s has the shape that three.js reads", async (name, metresPerUnit) => {
  const { glb } = await convert(`strangers/${name}`);
  await expectValidGltf(glb);
  const distinct = (points) => [...new Map(points.map((point) => [point.toArray().join(), point])).values()];
  const theirs = corners(loadFbxInThree(read(`strangers/${name}`)), metresPerUnit);
  const error = errorBetween(distinct(await cornersAt(glb)), distinct(theirs));
  console.info(`${name}: ${(100 * error).toFixed(4)}% of its size`);
  expect(error).toBeLessThan(1e-3);
});

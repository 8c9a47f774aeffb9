import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { expect, test } from "vitest";
import { ModelFile } from "../gltf/testing/model-file.ts";
import { unpack } from "../gltf/testing/three-reference.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { compareEngines } from "./testing/agreement.ts";
import { engines } from "./testing/engines.ts";
import { meddlingIn } from "./testing/meddling.ts";
import { compareCrowds, compareSkins, millimetresApart } from "./testing/vertices.ts";

const read = (file) => readFileSync(join("../shared/samples/characters", file));

/** One .glb with the file's nodes as they are, and no images, which the engines cannot decode in Node. */
function withoutMaterials(file) {
  const { json, buffers } = unpack(read(file), (path) => read(join(dirname(file), path)));
  for (const mesh of json.meshes ?? []) for (const primitive of mesh.primitives) delete primitive.material;
  const { materials: _materials, textures: _textures, images: _images, ...rest } = json;
  const [binary] = buffers;
  return Object.assign(new ModelFile(), { json: { ...rest, buffers: [{ byteLength: binary.length }] }, binary }).glb();
}

test.each([
  ["robot-expressive/RobotExpressive.glb", "WalkJump", {}],
  ["quaternius-platformer/Character_Gun.glb", "CharacterArmature|Run", {}],
  ["cesium-man/cesium_man.gltf", 0, {}],
  ["quaternius-ual/AnimationLibrary_Godot_Standard.gltf", "Roll_RM", {}],
  ["kaykit-knight/Knight.glb", "Dodge_Left", { facing: "+x" }],
  ["kaykit-mannequin/Med_MovementAdvanced.glb", "Rig_Medium|Dodge_Forward", {}],
  ["fox/Fox.glb", "Run", { scale: 0.01 }],
])("%s is posed, skinned and walks alike in Babylon.js, three.js and Node", async (file, animation, settings) => {
  const bytes = withoutMaterials(file);
  const rig = await readGltf(bytes);
  const joint = rig.joints[Math.min(...rig.skins[0].joints)].name;
  // The added velocity makes clips that were authored in place travel too.
  const clips = { clip: { animation, velocity: [0.3, 0, 1] } };
  const document = documentOf({ out: motion("clip") }, { clips, rootMotion: { joint }, ...settings });
  const graph = compile(document, rig);
  const result = await compareEngines(bytes, graph, 300);
  // One file has clips alone.
  const skinsMm = rig.hasMesh ? await compareSkins(bytes, graph) : 0;
  const crowdMm = rig.hasMesh ? await compareCrowds(bytes, graph) : 0;
  console.info(file, JSON.stringify({ ...result, skinsMm, crowdMm }));
  expect(skinsMm).toBeLessThan(0.1);
  expect(crowdMm).toBeLessThan(0.1);
  expect(result.metres).toBeGreaterThan(3);
  expect(result.jointMm).toBeLessThan(0.1);
  expect(result.pathMm).toBeLessThan(0.1);
});

// The engines cannot decode Draco in Node.
const strangers = readdirSync("../shared/samples/strangers").filter(
  (file) => file.endsWith(".glb") && !read(`../strangers/${file}`).includes("KHR_draco"),
);

test.each(strangers)("%s is skinned as by the engines, and never culled while a vertex is in view", async (file) => {
  const bytes = withoutMaterials(`../strangers/${file}`);
  const rig = await readGltf(bytes);
  const played = rig.animations.length > 0 ? motion(rig.animations.at(-1).name) : { type: "bind-pose" };
  const graph = compile(documentOf({ out: played }), rig);
  for (const engine of [engines[0], engines[6]]) {
    const { isInView, startFrame } = meddlingIn(engine);
    const instance = graph.createInstance();
    const [ours, theirs] = [
      (await engine.load(bytes)).bind(instance),
      (await engine.load(bytes)).bind(instance, "plainly"),
    ];
    for (let frame = 0; frame < 4; frame++) {
      instance.update(0.17);
      for (const binding of [ours, theirs]) {
        startFrame(binding.root);
        binding.applyPose();
      }
      expect(isInView(ours.root, 1e9)).toBe(false);
    }
    // Babylon.js gives NaN for a vertex with no weights, of which one file has four.
    const drawn = ({ root }) => engine.drawnVertices(root, true).map((mesh) => mesh.filter(([x]) => !Number.isNaN(x)));
    const expected = drawn(theirs);
    const size = expected.flat(2).reduce((most, part) => Math.max(most, Math.abs(part)), 0);
    const farthest = expected.flat().reduce((most, [x]) => Math.max(most, x), -Infinity);
    expect([farthest - 1e-4 * size, farthest + size].map((x) => isInView(ours.root, x))).toEqual([true, false]);
    expect(millimetresApart(drawn(ours), expected)).toBeLessThan(0.05 * size);
  }
});

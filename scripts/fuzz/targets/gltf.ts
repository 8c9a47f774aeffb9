import { compile, type GraphDocument, type Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import type { Dice } from "../dice.ts";
import { playBriefly } from "../inputs/game.ts";
import { characterModel } from "../inputs/model.ts";
import { mutateBytes, mutateJson, mutateJsonText } from "../inputs/mutate.ts";
import { EXTREMES } from "../inputs/numbers.ts";
import { randomProject } from "../inputs/random-graph.ts";
import { ModelFile } from "../testing/helpers.js";
import { checkDiagnostics, checkFinite, checkPose, refusal, type Target } from "../verdict.ts";

await MeshoptEncoder.ready;

/** A small model with each way of storing keys: cubic, stepped, quantized, sparse and compressed. */
function unusualModel(): ModelFile {
  const matrix = [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1];
  const model = new ModelFile(
    [{ name: "root", children: [1], matrix }, { name: "spine", scale: [1, 2, 1] }, { mesh: 0 }],
    {
      extensions: { VRMC_vrm: { humanoid: { humanBones: { hips: { node: 1 } } } } },
      skins: [{ joints: [0, 1] }],
    },
  );
  model.mesh(2, { name: "face", weights: [0, 1] });
  const times = [0, 1];
  const sparse = {
    count: 1,
    indices: { bufferView: model.view(Uint8Array.of(1)), componentType: 5121 },
    values: { bufferView: model.view(Float32Array.of(1, 2, 3)) },
  };
  const packed = MeshoptEncoder.encodeGltfBuffer(
    new Uint8Array(Float32Array.of(1, 1, 1, 2, 2, 2).buffer),
    2,
    12,
    "ATTRIBUTES",
  );
  const meshopt = {
    buffer: 0,
    byteOffset: model.binary.length,
    byteLength: packed.length,
    byteStride: 12,
    count: 2,
    mode: "ATTRIBUTES",
  };
  const compressed = model.view(packed.slice(), { byteLength: 24, extensions: { EXT_meshopt_compression: meshopt } });
  return model.clip("walk", [
    {
      node: 0,
      path: "rotation",
      times,
      values: Array.from({ length: 24 }, (_, at) => (at % 5) / 4),
      interpolation: "CUBICSPLINE",
    },
    { node: 1, path: "rotation", times, values: Int16Array.of(0, 0, 0, 32767, 32767, 0, 0, 0), interpolation: "STEP" },
    { node: 0, path: "translation", times, values: { count: 2, sparse } },
    { node: 1, path: "scale", times, values: { count: 2, bufferView: compressed } },
    { node: 2, path: "weights", times, values: Uint8Array.of(0, 255, 255, 0) },
  ]);
}

function damagedFile(dice: Dice): Uint8Array {
  const model = dice.chance(0.6) ? unusualModel() : characterModel();
  const withJson = () => {
    model.json = mutateJson(dice, model.json) as ModelFile["json"];
    return model.glb();
  };
  const withKeys = () => {
    for (let left = dice.pick([1, 4, 30]); left > 0; left--) {
      const value = dice.pick(dice.chance(0.9) ? [0, -1, 1e-45, 1e-20, 1e-6, 1e7, 9e14, -9e14] : [...EXTREMES, NaN]);
      model.binary.writeFloatLE(value, 4 * dice.below(model.binary.length / 4));
    }
    return model.glb();
  };
  return dice.either<Uint8Array>(
    withJson,
    withJson,
    withJson,
    withKeys,
    () => mutateBytes(dice, model.glb()),
    () => mutateJsonText(dice, model.gltf().toString()),
  );
}

/** Plays a clip by its index, with root motion, as the character's own or retargeted from another file. */
export function clipDocument(dice: Dice, { animations, joints }: Rig): GraphDocument {
  const clip = { animation: dice.below(animations.length), closeLoop: dice.chance(0.3) };
  return {
    format: "animgraph",
    version: 1,
    clips: { clip: dice.chance(0.3) ? { ...clip, additive: "bind" } : clip },
    rootMotion: { joint: joints[0]!.name },
    root: {
      type: "state-machine",
      entry: "play",
      nodes: { play: { type: "motion", attributes: { clips: [{ clip: "clip" }] } } },
    },
  };
}

export const gltf: Target = async (dice) => {
  const bytes = damagedFile(dice);
  let rig;
  try {
    rig = await readGltf(bytes);
  } catch (error) {
    return refusal(error);
  }
  const { document, graphs, rig: other } = randomProject(dice, 0, 4);
  const { graph, diagnostics } = compileTolerant(document, rig, { graphs });
  checkDiagnostics(diagnostics);
  const hero = graph.createInstance();
  // Matrices give 0 in place of NaN, so only the pose can show one.
  checkPose(hero);
  for (const [skin, { joints }] of rig.skins.entries()) {
    const matrices = new Float32Array(16 * joints.length);
    hero.skinMatrices(skin, matrices);
    checkFinite("A skin's matrix", matrices);
  }
  hero.dispose();
  playBriefly(dice, graph);
  if (rig.animations.length === 0 || rig.joints.length === 0) return "accepted";

  const own = clipDocument(dice, rig);
  playBriefly(dice, compile(own, rig));
  const borrowed = {
    ...own,
    rootMotion: { joint: "root" },
    skeletons: { source: { hips: "spine", limbs: ["leftThigh"], feet: ["leftFoot"] } },
    clips: { clip: { ...own.clips!.clip, file: "source.glb", skeleton: "source" } },
  };
  const retargeted = compileTolerant(borrowed, other, { files: { "source.glb": rig } });
  checkDiagnostics(retargeted.diagnostics);
  playBriefly(dice, retargeted.graph);
  return "accepted";
};

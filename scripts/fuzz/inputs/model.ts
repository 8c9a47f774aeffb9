import { ModelFile } from "../testing/helpers.js";
import { rig } from "./character.ts";

/** The character as a glTF file with a skin and a morph target. */
export function characterModel(): ModelFile {
  const face = rig.joints.length;
  const nodes = rig.joints.map(({ name, bind }, joint) => ({
    name,
    translation: [...bind.t],
    rotation: [...bind.r],
    children: rig.joints.flatMap(({ parent }, child) => (parent === joint ? child : [])),
  }));
  const model = new ModelFile([...nodes, { name: "face", mesh: 0, skin: 0, weights: [0] }]);
  model.mesh(1, { extras: { targetNames: ["smile"] } });
  const matrices = new Float32Array(32).map((_, at) => Number((at % 16) % 5 === 0));
  const inverseBindMatrices = model.accessor({ bufferView: model.view(matrices), count: 2 }, "MAT4");
  model.json.skins = [{ joints: [0, 1], inverseBindMatrices }, { joints: rig.joints.map(({ node }) => node) }];
  for (const { name, tracks } of rig.animations) {
    const channels = tracks.map(({ channel, target, times, values }) => ({
      node: channel === "morph" ? face : target,
      path: channel === "morph" ? "weights" : channel,
      times: [...times],
      values: [...values],
    }));
    model.clip(name, channels);
  }
  return model;
}

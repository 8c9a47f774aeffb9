import { expect, test } from "vitest";
import { compile } from "../index.ts";
import { readGltf } from "./index.ts";
import { ModelFile } from "./testing/model-file.ts";

test("compiling reads the keys of no clip that the graph does not play, declared or not", async () => {
  const model = new ModelFile();
  for (const name of ["played", "declared", "unnamed"]) {
    model.clip(name, [{ path: "translation", times: [0, 1], values: [0, 0, 0, 2, 0, 0] }]);
  }
  const rig = await readGltf(model.glb());
  const read = new Set();
  for (const { name, tracks } of rig.animations) {
    const { values } = tracks[0];
    Object.defineProperty(tracks[0], "values", { enumerable: true, get: () => read.add(name) && values });
  }
  const nodes = {
    motion: { type: "motion", attributes: { clips: [{ clip: "played" }] } },
    output: { type: "final-output", inputs: { pose: "motion.pose" } },
  };
  const clips = { declared: { events: [{ name: "step", time: 0.5 }] } };
  const document = { format: "animgraph", version: 1, clips, rootMotion: { joint: "bone" } };
  compile({ ...document, root: { type: "blend-tree", nodes } }, rig)
    .createInstance()
    .modelMatrices();
  expect([...read]).toEqual(["played"]);
});

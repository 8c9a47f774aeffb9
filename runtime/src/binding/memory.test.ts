import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";
import { describe, expect, test } from "vitest";
import { garbagePerCall, liveBytes } from "../testing/allocation.ts";
import { documentOf, motion } from "../testing/graphs.ts";
import { engines, skinEngines } from "./testing/engines.ts";
import { meddlingIn } from "./testing/meddling.ts";
import { buildPuppet } from "./testing/puppet.ts";

const files = [
  { clip: "Walk", bytes: readFileSync("public/samples/mannequin.glb") },
  { clip: "Move", bytes: await buildPuppet() },
];

async function graphOf({ clip, bytes }) {
  return compile(documentOf({ out: motion(clip) }, { rootMotion: { joint: "root" } }), await readGltf(bytes));
}

const clones = [...engines, ...skinEngines].filter(({ name }) => /(left-handed|three.js), clone( by|$)/.test(name));

describe.each(clones)("$name", (engine) => {
  test.each(files)("a frame of $clip leaves no garbage", async (file) => {
    const instance = (await graphOf(file)).createInstance();
    const binding = (await engine.load(file.bytes)).bind(instance);
    const frame = () => {
      instance.update(1 / 60);
      binding.applyPose();
      binding.readRootMotion();
      binding.applyRootMotion();
    };
    expect(garbagePerCall(frame)).toBeLessThan(1);
  });

  test.each([-50, 50])("nor does drawing it, or culling it, for a camera that sees all past x = %d", async (x) => {
    const instance = (await graphOf(files[0])).createInstance();
    const binding = (await engine.load(files[0].bytes)).bind(instance);
    const render = meddlingIn(engine).renderer(binding.root, x);
    const frame = () => {
      instance.update(1 / 60);
      binding.applyPose();
      render();
    };
    expect(garbagePerCall(frame)).toBeLessThan(1);
  });

  test("binding and disposing 2,000 characters leaves nothing on the model", async () => {
    const graph = await graphOf(files[1]);
    const model = await engine.load(files[1].bytes);
    const before = engine.describe(model.root);
    const churn = (count) => {
      for (let made = 0; made < count; made++) {
        const instance = graph.createInstance();
        const binding = model.bind(instance);
        binding.applyPose();
        binding.dispose();
        instance.dispose();
      }
      return liveBytes();
    };
    const warm = churn(2000);
    expect(churn(2000) - warm).toBeLessThan(200_000);
    expect(engine.describe(model.root)).toEqual(before);
  });
});

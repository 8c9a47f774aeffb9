import { readFileSync } from "node:fs";
import { compile } from "@animgraph/runtime";
import * as inBabylon from "@animgraph/runtime/babylon";
import { readGltf } from "@animgraph/runtime/gltf";
import * as inThree from "@animgraph/runtime/three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { describe, expect, test } from "vitest";
import { documentOf, motion } from "../testing/graphs.ts";
import { loadInBabylon, loadInThree, skinEngines } from "./testing/engines.ts";
import { buildPorter } from "./testing/porter.ts";
import { buildPuppet } from "./testing/puppet.ts";
import { compareSkins, millimetresApart, step } from "./testing/vertices.ts";

const porter = await buildPorter();
const graphOf = async (bytes, clip = "Move", settings = {}) =>
  compile(documentOf({ out: motion(clip) }, { rootMotion: { joint: "root" }, ...settings }), await readGltf(bytes));
const graph = await graphOf(porter);

test.each([
  ["the mannequin", readFileSync("public/samples/mannequin.glb"), "Run", {}],
  ["a morphed puppet", await buildPuppet(), "Move", {}],
  ["a model with two skins and rigid parts", porter, "Move", {}],
  ["that model, corrected", porter, "Move", { scale: 0.5, facing: "-x" }],
])("every vertex of %s is where the engine's own skinning puts it", async (_, bytes, clip, settings) => {
  expect(await compareSkins(bytes, await graphOf(bytes, clip, settings))).toBeLessThan(0.1);
});

describe.each(skinEngines)("$name", (engine) => {
  test("bindSkins shows the instance's pose at once", async () => {
    const drawn = [];
    for (const route of ["bindSkins", "plainly"]) {
      const instance = graph.createInstance();
      instance.update(0.5);
      const binding = (await engine.load(porter)).bind(instance, route);
      if (route === "plainly") binding.applyPose();
      drawn.push(engine.drawnVertices(binding.root));
    }
    expect(millimetresApart(...drawn)).toBeLessThan(0.1);
  });

  test("what hangs from a joint follows it after a swap to another rig of the file", async () => {
    const instance = graph.createInstance();
    const binding = (await engine.load(porter)).bind(instance);
    const boot = engine.attach(binding.joint("leg"), [0, 0, 0]);
    step(instance, binding, 0.5);
    instance.swap(await graphOf(porter, "Move", { scale: 2, rootMotion: undefined }));
    instance.update(0.3);
    binding.root.position.set(0, 0, 0);
    binding.applyPose();
    const leg = 16 * instance.graph.rig.joints.findIndex(({ name }) => name === "leg");
    expect(engine.position(boot)[1]).toBeCloseTo(instance.modelMatrices()[leg + 13], 5);
  });

  test("after disposing, the engine skins the model again", async () => {
    const [ours, theirs] = [await engine.load(porter), await engine.load(porter)];
    const drawn = () => [ours, theirs].map(({ root }) => engine.drawnVertices(root));
    const instance = graph.createInstance();
    instance.update(0.5);
    const binding = ours.bind(instance);
    drawn();
    binding.dispose();
    expect(millimetresApart(...drawn())).toBeLessThan(0.1);
    for (const model of [ours, theirs]) model.bind(instance, "plainly").applyPose();
    expect(millimetresApart(...drawn())).toBeLessThan(0.1);
  });
});

test.each([
  [skinEngines[0], inBabylon, loadInBabylon, (model) => model.instantiateModelsToScene()],
  [skinEngines[2], inThree, loadInThree, (model) => clone(model.scene)],
])("a clone of a model that bindSkins has bound takes either binding, in $name", async (engine, api, load, copy) => {
  const model = await load(porter);
  const early = copy(model);
  const first = graph.createInstance();
  first.update(0.2);
  api.bindSkins(first, model).applyPose();
  const [expected, ...others] = [
    ["bindModel", early],
    ["bindModel", copy(model)],
    ["bindSkins", copy(model)],
  ].map(([route, each]) => {
    const instance = graph.createInstance();
    const binding = api[route](instance, model, each);
    step(instance, binding, 0.6);
    return engine.drawnVertices(binding.root);
  });
  for (const actual of others) expect(millimetresApart(actual, expected)).toBeLessThan(0.1);
});

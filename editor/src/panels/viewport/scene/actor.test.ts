import { readFileSync } from "node:fs";
import { readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { compile } from "@animgraph/runtime";
import { inspectPlacement } from "@animgraph/runtime/authoring";
import { controllers } from "@animgraph/runtime/controllers";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { expect, onTestFinished, test } from "vitest";
import { RootMover } from "../../../state/world/root-mover.ts";
import { Actor } from "./actor.ts";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

const sampleFile = (name) => Uint8Array.from(readFileSync(`public/samples/${name}`));

test("a model that does not fit the instance is disposed", async () => {
  const bytes = sampleFile("mannequin.glb");
  const { rig } = await readCharacter({ fileName: "mannequin.glb", bytes, resources: new Map() });
  const graph = compile(JSON.parse(readFileSync("public/samples/third-person.animgraph.json", "utf8")), rig);
  const scene = new Scene(new NullEngine());
  onTestFinished(() => [graph, scene.getEngine()].forEach((each) => each.dispose()));
  const container = await LoadAssetContainerAsync(sampleFile("mannequin-tailed.glb"), scene, {
    pluginExtension: ".glb",
  });
  const nodes = [...container.meshes, ...container.transformNodes];
  expect(nodes).not.toEqual([]);

  expect(() => new Actor(container, graph.createInstance(), new TransformNode("world", scene))).toThrow(/does not fit/);
  expect(nodes.filter((node) => !node.isDisposed()).map(({ name }) => name)).toEqual([]);
});

test("drawing a turned character again and again leaves its placement as it was", async () => {
  const bytes = sampleFile("mannequin.glb");
  const { rig } = await readCharacter({ fileName: "mannequin.glb", bytes, resources: new Map() });
  // Only a graph that reads the world is placed by its binding.
  const graph = compile(JSON.parse(readFileSync("public/samples/stairs.animgraph.json", "utf8")), rig, {
    nodes: controllers,
  });
  const scene = new Scene(new NullEngine());
  scene.useRightHandedSystem = true;
  onTestFinished(() => [graph, scene.getEngine()].forEach((each) => each.dispose()));
  const container = await LoadAssetContainerAsync(bytes, scene, { pluginExtension: ".glb" });
  const instance = graph.createInstance();
  const placement = { position: [1, 0, 2], rotation: [0, Math.sin(0.2), 0, Math.cos(0.2)], scale: 1 };
  instance.place(placement.position, placement.rotation);
  const actor = new Actor(container, instance, new TransformNode("world", scene));
  for (let drawing = 0; drawing < 3; drawing++) actor.pose(RootMover.under(instance));
  expect(inspectPlacement(instance)).toEqual(placement);
});

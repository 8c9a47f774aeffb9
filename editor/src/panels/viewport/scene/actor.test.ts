import { readFileSync } from "node:fs";
import { readCharacter } from "@animgraph/pipeline/files/model-file.ts";
import { compile } from "@animgraph/runtime";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { expect, onTestFinished, test } from "vitest";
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

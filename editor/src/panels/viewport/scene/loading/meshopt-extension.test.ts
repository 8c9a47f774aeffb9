import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Scene } from "@babylonjs/core/scene.js";
import {
  registerGLTFExtension,
  unregisterGLTFExtension,
} from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import { MeshoptEncoder } from "meshoptimizer/encoder";
import { expect, onTestFinished, test } from "vitest";
import { meshoptExtension } from "./meshopt-extension.ts";

test.each([
  ["EXT_meshopt_compression", 0],
  ["KHR_meshopt_compression", 1],
])("a mesh packed with %s gets the positions that went in", async (name, version) => {
  await MeshoptEncoder.ready;
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0.5, 0, 2, 0);
  const packed = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(positions.buffer), 3, 12, "ATTRIBUTES", version);
  const compression = { buffer: 0, byteLength: packed.length, byteStride: 12, count: 3, mode: "ATTRIBUTES" };
  const uri = `data:application/octet-stream;base64,${Buffer.from(packed).toString("base64")}`;
  const gltf = {
    asset: { version: "2.0" },
    extensionsUsed: [name],
    buffers: [{ byteLength: packed.length, uri }, { byteLength: 36 }],
    bufferViews: [{ buffer: 1, byteLength: 36, extensions: { [name]: compression } }],
    accessors: [{ bufferView: 0, componentType: 5126, type: "VEC3", count: 3 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    nodes: [{ mesh: 0 }],
    scenes: [{ nodes: [0] }],
  };
  const engine = new NullEngine();
  registerGLTFExtension(name, true, (loader) => meshoptExtension(name, loader));
  onTestFinished(() => {
    unregisterGLTFExtension(name);
    engine.dispose();
  });
  const { meshes } = await LoadAssetContainerAsync(`data:${JSON.stringify(gltf)}`, new Scene(engine), {
    pluginExtension: ".gltf",
  });
  expect([...meshes[1].getVerticesData("position")]).toEqual([...positions]);
});

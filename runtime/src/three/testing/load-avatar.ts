import { readFileSync } from "node:fs";
import { fitGraph } from "@animgraph/runtime/fit";
import { loadGraph } from "@animgraph/runtime/load";
import { VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { documentOf, motion } from "../../testing/graphs.ts";

export async function loadAvatar(bytes) {
  const loader = new GLTFLoader().register((parser) => new VRMLoaderPlugin(parser));
  const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  return { gltf, vrm: gltf.userData.vrm };
}

/** All that three-vrm's guide has a program call after loading. */
export function optimize(vrm) {
  VRMUtils.removeUnnecessaryVertices(vrm.scene);
  VRMUtils.combineSkeletons(vrm.scene);
  VRMUtils.combineMorphs(vrm);
  VRMUtils.rotateVRM0(vrm);
}

/** A graph of the mannequin's, fitted to an avatar. It walks, unless it is given other nodes. */
export async function fitted(bytes, settings = {}, nodes = { out: motion("Walk") }) {
  const document = documentOf(nodes, { rootMotion: { joint: "root" }, ...settings });
  const loaded = await loadGraph(document, { character: readFileSync("public/samples/mannequin.glb") });
  return (await fitGraph(loaded, bytes)).graph;
}

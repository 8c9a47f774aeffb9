import { describeDiagnostic } from "@animgraph/runtime";
import { fitGraph } from "@animgraph/runtime/fit";
import type { LoadedGraph } from "@animgraph/runtime/load";
import { bindModel } from "@animgraph/runtime/three";
import { type VRM, VRMLoaderPlugin, VRMUtils } from "@pixiv/three-vrm";
import { LoadingManager } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Names } from "../shared/third-person.animgraph.d.ts";

/** A player's file may name textures on any server. Only those inside it are loaded. */
const insideOnly = new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
const loader = new GLTFLoader(insideOnly).register((parser) => new VRMLoaderPlugin(parser));

export type Avatar = Awaited<ReturnType<typeof createAvatar>>;

/** Puts a graph on the body in a .vrm or .glb file. */
export async function createAvatar(loaded: LoadedGraph<Names>, bytes: ArrayBuffer) {
  const { graph, warnings } = await fitGraph(loaded, bytes);
  const gltf = await loader.parseAsync(bytes, "");
  const vrm = gltf.userData.vrm as VRM | undefined;
  if (vrm) {
    VRMUtils.combineSkeletons(vrm.scene);
    VRMUtils.combineMorphs(vrm);
  }
  for (const warning of warnings) console.warn(describeDiagnostic(warning));
  const hero = graph.createInstance();
  const model = bindModel(hero, gltf);
  return {
    hero,
    model,
    vrm,
    dispose() {
      model.dispose();
      hero.dispose();
      graph.dispose();
      VRMUtils.deepDispose(model.root.removeFromParent());
    },
  };
}

import { findResource, type ModelFile } from "@animgraph/pipeline/files/model-file.ts";
import { messageOf } from "@animgraph/runtime/authoring";
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { registerGLTFExtension } from "@babylonjs/loaders/glTF/2.0/glTFLoaderExtensionRegistry.js";
import type { IGLTF } from "babylonjs-gltf2interface";
import { MESHOPT_EXTENSIONS, meshoptExtension } from "./meshopt-extension.ts";
import { dropMaterials, dropMeshes, prepareGltf } from "./prepare-gltf.ts";
import dracoWasm from "@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm?url";
import dracoWrapper from "@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js?url";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
// Only these extensions are registered. Of the others, some fetch decoders from outside hosts, and some add lights,
// sound or behaviour of their own.
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_avif.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_draco_mesh_compression.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_emissive_strength.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_pbrSpecularGlossiness.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_materials_unlit.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";

DracoDecoder.DefaultConfiguration = { wasmUrl: dracoWrapper, wasmBinaryUrl: dracoWasm, numWorkers: 1 };
for (const name of MESHOPT_EXTENSIONS) registerGLTFExtension(name, true, (loader) => meshoptExtension(name, loader));

export interface LoadResult {
  readonly container: AssetContainer;
  /** What could not be shown, in words for the user. */
  readonly warnings: readonly string[];
}

const FALLBACKS = [
  { simplify: dropMaterials, outcome: "Its materials could not be read, so it is shown without them." },
  { simplify: dropMeshes, outcome: "Its meshes could not be read, so only its skeleton is shown." },
];

/** Loads as much of a model as can be shown: all of it, else its bare meshes, else its joints. */
export async function loadModel(model: ModelFile, scene: Scene): Promise<LoadResult> {
  try {
    return await load(model, scene);
  } catch (error) {
    const cause = messageOf(error);
    for (const { simplify, outcome } of FALLBACKS) {
      const result = await load(model, scene, simplify).catch(() => undefined);
      if (result) return { container: result.container, warnings: [outcome, cause] };
    }
    throw error;
  }
}

async function load(model: ModelFile, scene: Scene, simplify?: (gltf: IGLTF) => void): Promise<LoadResult> {
  const objectUrls: string[] = [];
  let warnings: string[] = [];
  // Every URI in the file is answered from memory, so a file cannot make the editor call another host.
  const serve = async (uri: string) => {
    const bytes = findResource(model, uri);
    if (!bytes) throw new Error(`${uri} is missing. Drop it together with the model.`);
    const url = URL.createObjectURL(new Blob([bytes]));
    objectUrls.push(url);
    return url;
  };
  const isBinary = new TextDecoder().decode(model.bytes.subarray(0, 4)) === "glTF";
  try {
    const container = await LoadAssetContainerAsync(new File([model.bytes], model.fileName), scene, {
      pluginExtension: isBinary ? ".glb" : ".gltf",
      pluginOptions: {
        gltf: {
          createInstances: false,
          // Some exporters name a skeleton root that is not above all the joints.
          alwaysComputeSkeletonRootNode: true,
          preprocessUrlAsync: serve,
          onParsed: ({ json }) => {
            warnings = prepareGltf(json as IGLTF, model);
            simplify?.(json as IGLTF);
          },
        },
      },
    });
    return { container, warnings };
  } finally {
    for (const url of objectUrls) URL.revokeObjectURL(url);
  }
}

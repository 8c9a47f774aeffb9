import { PerformanceConfigurator } from "@babylonjs/core/Engines/performanceConfigurator.js";
import type { Bytes } from "../files/model-file.ts";
import { type Converted, createDocument, writeGlb } from "../files/write-gltf.ts";
import { addClip } from "./clips.ts";
import { addMaterials, type TextureFinder } from "./materials.ts";
import { addMeshes } from "./meshes.ts";
import { parseFbx } from "./parse.ts";
import { addParts } from "./parts.ts";
import { skinBareLimbs } from "./skins.ts";
import { spaceOf } from "./space.ts";
import { planTakes } from "./takes.ts";

/**
 * An FBX file as a .glb, upright and in metres. Babylon's parser and curve evaluator do the reading. Its scene loader
 * is not used, because that adds helper joints and skins in a way that does not survive export.
 */
export async function convertFbx(bytes: Bytes, findTexture: TextureFinder): Promise<Converted> {
  // Babylon keeps every matrix until an engine sets their precision. None starts here, and each key makes several.
  PerformanceConfigurator.MatrixTrackPrecisionChange = false;
  const { fbx, losses } = parseFbx(bytes);
  const document = createDocument();
  const space = spaceOf(fbx);
  const conversion = { fbx, space, document, parts: addParts(fbx, space, document) };
  if (conversion.parts.size === 0) {
    throw new Error("The FBX file has no skeleton and no mesh. Export it again with the character selected.");
  }
  const { materials, warnings } = await addMaterials(conversion, findTexture);
  const morphed = addMeshes(conversion, materials);
  skinBareLimbs(conversion);
  for (const take of planTakes(conversion, morphed)) addClip(conversion, take);
  return { glb: await writeGlb(document), warnings: [...losses, ...warnings] };
}

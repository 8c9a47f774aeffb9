import { limits } from "@animgraph/runtime/authoring";
import { PerformanceConfigurator } from "@babylonjs/core/Engines/performanceConfigurator.js";
import { type FBXSceneData, interpretFBX } from "@babylonjs/loaders/FBX/interpreter/fbxInterpreter.js";
import { parseAsciiFBX } from "@babylonjs/loaders/FBX/parsers/fbxAsciiParser.js";
import { parseBinaryFBX } from "@babylonjs/loaders/FBX/parsers/fbxBinaryParser.js";
import { Document, Logger, WebIO } from "@gltf-transform/core";
import { checkSize } from "../files/check-size.ts";
import type { Bytes } from "../files/model-file.ts";
import { addClips } from "./clips.ts";
import { inflatedSize } from "./inflated-size.ts";
import { addMaterials, type TextureFinder } from "./materials.ts";
import { addMeshes } from "./meshes.ts";
import { addParts } from "./parts.ts";
import { skinBareLimbs } from "./skins.ts";
import { spaceOf } from "./space.ts";

function parse(bytes: Bytes): FBXSceneData {
  const decoder = new TextDecoder();
  const isBinary = decoder.decode(bytes.subarray(0, 7)) === "Kaydara";
  if (isBinary) checkSize("Unpacked, the FBX file", inflatedSize(bytes), limits.decodedClipBytes);
  try {
    if (isBinary) return interpretFBX(parseBinaryFBX(new Uint8Array(bytes).buffer));
    // The parser would take the backslashes of a Windows path for escapes, which FBX does not have.
    return interpretFBX(parseAsciiFBX(decoder.decode(bytes).replaceAll("\\", "/")));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`The FBX file is damaged or truncated (${reason}). Copy, download or export it again.`, { cause });
  }
}

/**
 * An FBX file as a .glb, upright and in metres. Babylon's parser and curve evaluator do the reading. Its scene loader
 * is not used, because that adds helper joints and skins in a way that does not survive export.
 */
export async function convertFbx(bytes: Bytes, findTexture: TextureFinder) {
  // Babylon keeps every matrix until an engine sets their precision. None starts here, and each key makes several.
  PerformanceConfigurator.MatrixTrackPrecisionChange = false;
  const fbx = parse(bytes);
  const document = new Document().setLogger(new Logger(Logger.Verbosity.SILENT));
  const space = spaceOf(fbx);
  const conversion = { fbx, space, document, parts: addParts(fbx, space, document) };
  if (conversion.parts.size === 0) {
    throw new Error("The FBX file has no skeleton and no mesh. Export it again with the character selected.");
  }
  const { materials, warnings } = await addMaterials(conversion, findTexture);
  const morphed = addMeshes(conversion, materials);
  skinBareLimbs(conversion);
  addClips(conversion, morphed);
  const glb: Bytes = await new WebIO().setLogger(document.getLogger()).writeBinary(document);
  return { glb, warnings };
}

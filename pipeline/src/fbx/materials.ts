import { clamp } from "@animgraph/runtime/authoring";
import type { FBXMaterialData, FBXTextureRef } from "@babylonjs/loaders/FBX/interpreter/materials.js";
import { ImageUtils, type Material, type Texture } from "@gltf-transform/core";
import { baseName } from "../files/paths.ts";
import type { Conversion } from "./parts.ts";

/** Looks for a texture that an FBX file names and does not hold. */
export type TextureFinder = (path: string) => Promise<Uint8Array | undefined>;

const ROUGHNESS = 0.7;

export function toLinear(srgb: number): number {
  const value = clamp(srgb, 0, 1);
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
}

function textureOf({ model, textures }: FBXMaterialData, map: "baseColor" | "normalMap", property: string) {
  return model.pbr[map]?.texture ?? textures.find(({ propertyName }) => propertyName === property);
}

/** Each material's colour, opacity, colour map and normal map, by its id. The warnings name the maps left out. */
export async function addMaterials({ document, parts }: Conversion, findTexture: TextureFinder) {
  const warnings = new Set<string>();
  const textures = new Map<string, Texture>();
  async function embed(reference: FBXTextureRef | undefined): Promise<Texture | null> {
    if (!reference) return null;
    const path = reference.relativeFileName || reference.fileName || `#${reference.id}`;
    const known = textures.get(path);
    if (known) return known;
    const image = reference.embeddedData?.length ? reference.embeddedData : await findTexture(path);
    const mimeType = image && ImageUtils.getMimeType(image);
    if (!image || !mimeType) {
      const fault = image
        ? "is neither PNG nor JPEG. Save it as one, and drop it together with the model."
        : "is missing. Drop it together with the model.";
      warnings.add(`The texture ${baseName(path)} ${fault}`);
      return null;
    }
    textures.set(path, document.createTexture(baseName(path)).setImage(image).setMimeType(mimeType));
    return textures.get(path)!;
  }

  const materials = new Map<number, Material>();
  for (const data of [...parts.values()].flatMap(({ model }) => model.materials)) {
    if (materials.has(data.id)) continue;
    const colourMap = await embed(textureOf(data, "baseColor", "DiffuseColor"));
    const colour = data.model.pbr.baseColor?.value ?? data.properties.diffuseColor ?? [0.8, 0.8, 0.8];
    // In FBX a map takes the colour's place, where in glTF the two are multiplied.
    const [red = 1, green = 1, blue = 1] = colourMap ? [] : colour.map(toLinear);
    const opacity = clamp(data.properties.opacity ?? 1, 0, 1);
    const isCutOut = colourMap && data.textures.some(({ propertyName }) => propertyName.startsWith("Transparen"));
    const material = document
      .createMaterial(data.name)
      // Some exporters write an opacity of 0 for every material.
      .setBaseColorFactor([red, green, blue, opacity || 1])
      .setAlphaMode(opacity > 0 && opacity < 1 ? "BLEND" : isCutOut ? "MASK" : "OPAQUE")
      .setBaseColorTexture(colourMap)
      .setNormalTexture(await embed(textureOf(data, "normalMap", "NormalMap")))
      .setMetallicFactor(0)
      .setRoughnessFactor(ROUGHNESS);
    materials.set(data.id, material);
  }
  return { materials, warnings: [...warnings] };
}

import { expect, test } from "vitest";
import { prepareGltf } from "./prepare-gltf.ts";

test("textures that are missing, remote or KTX2 are taken out and named, and the rest stay", () => {
  const gltf = {
    images: [
      { uri: "maps/Skin.png" },
      { uri: "https://example.com/lost.png" },
      { name: "hair", mimeType: "image/ktx2" },
    ],
    textures: [{ source: 0 }, { source: 1 }, { extensions: { KHR_texture_basisu: { source: 2 } } }],
    materials: [
      { pbrMetallicRoughness: { baseColorTexture: { index: 1 }, roughnessFactor: 0.5 }, normalTexture: { index: 0 } },
      { emissiveTexture: { index: 2 } },
    ],
  };
  const warnings = prepareGltf(gltf, { resources: new Map([["maps/skin.png", new Uint8Array(1)]]) });
  expect(gltf.materials).toEqual([{ pbrMetallicRoughness: { roughnessFactor: 0.5 }, normalTexture: { index: 0 } }, {}]);
  expect(warnings).toEqual([expect.stringContaining("lost.png is missing"), expect.stringContaining("hair is KTX2")]);
});

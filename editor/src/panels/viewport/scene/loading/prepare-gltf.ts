import { findResource, type ModelFile, resourceName } from "@animgraph/pipeline/files/model-file.ts";
import type { IGLTF, IImage } from "babylonjs-gltf2interface";

/**
 * Changes a parsed glTF file, in place, into what the viewport wants of it and can show. Node indices stay as they
 * are. Returns a warning for each texture that had to go.
 */
export function prepareGltf(gltf: IGLTF, model: ModelFile): string[] {
  // The runtime plays the animations, and the viewport has its own camera.
  delete gltf.animations;
  for (const node of gltf.nodes ?? []) delete node.camera;
  // A character without, say, its sheen is more use than a refusal.
  delete gltf.extensionsRequired;
  if (gltf.scenes?.length) gltf.scene ??= 0;

  const problems = (gltf.images ?? []).map((image, index) => imageProblem(image, index, model));
  const isUsable = (texture: number) => {
    const { source, extensions } = gltf.textures?.[texture] ?? {};
    const image: unknown = extensions?.EXT_texture_webp?.source ?? extensions?.EXT_texture_avif?.source ?? source;
    return typeof image === "number" && problems[image] === undefined;
  };
  dropTextures(gltf.materials, isUsable);
  return [...new Set(problems)].filter((problem) => problem !== undefined);
}

export function dropMaterials(gltf: IGLTF): void {
  for (const mesh of gltf.meshes ?? []) for (const primitive of mesh.primitives) delete primitive.material;
}

export function dropMeshes(gltf: IGLTF): void {
  for (const node of gltf.nodes ?? []) {
    delete node.mesh;
    delete node.skin;
  }
}

function imageProblem({ uri, name, mimeType }: IImage, index: number, model: ModelFile): string | undefined {
  const isExternal = uri !== undefined && !uri.startsWith("data:");
  const label = isExternal ? resourceName(uri) : (name ?? `#${index}`);
  if (String(mimeType) === "image/ktx2" || /^data:image\/ktx2|\.ktx2$/i.test(uri ?? "")) {
    return `The texture ${label} is KTX2, which the editor cannot show. Games are not affected.`;
  }
  if (isExternal && !findResource(model, uri))
    return `The texture ${label} is missing. Drop it together with the model.`;
  return undefined;
}

/** Materials and their extensions all refer to textures as `"…Texture": { "index": n }`. */
function dropTextures(value: unknown, isUsable: (texture: number) => boolean) {
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries<{ index?: unknown } | null>({ ...value })) {
    const isTexture = key.endsWith("Texture") && typeof child?.index === "number";
    if (isTexture && !isUsable(Number(child.index))) Reflect.deleteProperty(value, key);
    else dropTextures(child, isUsable);
  }
}

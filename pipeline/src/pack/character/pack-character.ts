import { asList, asObject, openGltf, type OpenGltf } from "@animgraph/runtime/authoring";
import type { Resolver } from "@animgraph/runtime/gltf";
import type { GLTF } from "@gltf-transform/core";
import type { Bytes } from "../../files/model-file.ts";
import { ViewCopier } from "./copy-views.ts";
import { GlbWriter } from "./glb-writer.ts";
import { imageType } from "./image-type.ts";
import {
  accessorReferences,
  indexAt,
  keepEntries,
  knowsAllReferences,
  type ViewReference,
  viewReferences,
  viewsOfAccessor,
} from "./references.ts";

/** The least that glTF allows in a list, where a removed entry has to keep its index. */
const EMPTY_ACCESSOR: GLTF.IAccessor = { componentType: 5126, count: 1, type: "SCALAR" };

/** They are joints of the rig, which nothing else would show once the animations are gone. */
function animatedNodes({ animations = [], asset }: GLTF.IGLTF): number[] {
  const keyed = animations.flatMap(({ channels }) => channels).flatMap(({ target }) => target.node ?? []);
  const listed = asList(asObject(asset.extras).animatedNodes) as number[];
  return [...new Set([...listed, ...keyed])].sort((a, b) => a - b);
}

/** Gives the views that held the animations' keys. */
function removeAnimations(json: GLTF.IGLTF): Set<number> {
  const { animations = [], accessors = [] } = json;
  const nodes = animatedNodes(json);
  if (nodes.length > 0) json.asset.extras = { ...asObject(json.asset.extras), animatedNodes: nodes };
  const keys = new Set(animations.flatMap(({ samplers }) => samplers).flatMap(({ input, output }) => [input, output]));
  const references = accessorReferences(json);
  const used = new Set(references.map(indexAt));
  const lost = [...used].find((index) => !accessors[index]);
  if (lost !== undefined)
    throw new Error(`The model refers to accessor ${lost}, which it does not have. Export it again.`);
  const renumbers = knowsAllReferences(json);
  const kept = [...accessors.entries()].filter(([index]) => used.has(index) || !(renumbers || keys.has(index)));
  json.accessors = keepEntries(new Map(kept), references, renumbers ? undefined : EMPTY_ACCESSOR);
  json.animations = [];
  for (const list of ["extensionsUsed", "extensionsRequired"] as const)
    json[list] = json[list]?.filter((name) => name !== "KHR_animation_pointer");
  return new Set(accessors.flatMap((each, index) => (keys.has(index) ? viewsOfAccessor(each).map(indexAt) : [])));
}

async function copyViews(json: GLTF.IGLTF, keyViews: ReadonlySet<number>, copier: ViewCopier, glb: GlbWriter) {
  const references = viewReferences(json);
  const renumbers = knowsAllReferences(json);
  const readers = new Map<number, ViewReference[]>();
  if (!renumbers) for (const index of json.bufferViews?.keys() ?? []) if (!keyViews.has(index)) readers.set(index, []);
  for (const each of references)
    (readers.get(indexAt(each)) ?? readers.set(indexAt(each), []).get(indexAt(each))!).push(each);
  const kept = new Map<number, GLTF.IBufferView>();
  for (const [index, its] of [...readers].sort(([a], [b]) => a - b))
    kept.set(index, await (keyViews.has(index) ? copier.copyParts(index, its) : copier.copy(index)));
  json.bufferViews = keepEntries(kept, references, renumbers ? undefined : glb.add(new Uint8Array(4)));
}

/** An image on the web stays there. */
async function embedImages(json: GLTF.IGLTF, model: OpenGltf, glb: GlbWriter): Promise<void> {
  const embedded = new Map<string, Pick<GLTF.IImage, "bufferView" | "mimeType">>();
  for (const image of json.images ?? []) {
    const { uri } = image;
    if (uri === undefined || /^https?:\/\//i.test(uri)) continue;
    if (!embedded.has(uri)) {
      const bytes = await model.readUri(uri);
      const mimeType = imageType(bytes) ?? image.mimeType;
      if (!mimeType || bytes.length === 0) {
        const name = /^data:/i.test(uri) ? "of the model" : JSON.stringify(uri);
        throw new Error(`The texture ${name} is not a PNG, JPEG, WebP, AVIF or KTX2 image. Convert or replace it.`);
      }
      embedded.set(uri, { bufferView: json.bufferViews!.push(glb.add(bytes)) - 1, mimeType });
    }
    delete image.uri;
    Object.assign(image, embedded.get(uri));
  }
}

/**
 * A model as one binary glTF file, with its buffers and textures inside and without its animations or their data.
 * Nodes, meshes, materials and all that extensions add stay as they are, at the same indices.
 */
export async function packCharacter(bytes: Uint8Array, resolve: Resolver): Promise<Bytes> {
  const model = openGltf(bytes, resolve);
  const json = structuredClone(model.json);
  const glb = new GlbWriter();
  const copier = new ViewCopier(model, glb);
  await copyViews(json, removeAnimations(json), copier, glb);
  await embedImages(json, model, glb);
  json.buffers = copier.buffers;
  // glTF allows no empty list.
  const entries = Object.entries(json).filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return glb.write(Object.fromEntries(entries) as unknown as GLTF.IGLTF);
}

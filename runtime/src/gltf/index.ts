import { AnimGraphError } from "../format/diagnostics.ts";
import type { Rig } from "../rig/rig.ts";
import { readAnimations } from "./animations.ts";
import { EXPORT_AGAIN, openContainer, refuseModel } from "./container.ts";
import { checkRequiredExtensions, resolveNodePointers } from "./extensions.ts";
import { readHumanBones } from "./humanoid.ts";
import { readJointBounds } from "./joint-bounds.ts";
import type { Resolver } from "./resolver.ts";
import { checkShape } from "./shape.ts";
import { readJoints, readMorphs } from "./skeleton.ts";
import { readSkins } from "./skins.ts";

export { externalUris, uriToPath } from "./uris.ts";
export type { Resolver };

export interface ReadGltfOptions {
  /** Needed for a .gltf whose buffers are files of their own. */
  readonly resolve?: Resolver;
}

/**
 * Reads the skeleton, morph targets and animations of a .glb, .gltf, .vrm or .vrma. It never loads images or decodes meshes.
 * A file that cannot be read throws an `AnimGraphError` that names the cause.
 *
 * @param options The options, or just the `resolve` function.
 */
export async function readGltf(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadGltfOptions | Resolver = {},
): Promise<Rig> {
  return (await readModel(bytes, options)).rig;
}

/**
 * As `readGltf`, but also reads the vertices and gives the rig `bounds`, which make the guesses of `/fit` surer. Use it
 * for a body that you will fit a graph to. Playing a graph needs no bounds.
 */
export async function readGltfWithBounds(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadGltfOptions | Resolver = {},
): Promise<Rig> {
  const { model, rig } = await readModel(bytes, options);
  return { ...rig, bounds: await readJointBounds(model, rig) };
}

async function readModel(bytes: Uint8Array | ArrayBuffer, options: ReadGltfOptions | Resolver) {
  const data = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(data)) throw new TypeError("readGltf reads a file's bytes. Pass a Uint8Array.");
  const resolve = typeof options === "function" ? options : options.resolve;
  try {
    const { json, embedded } = openContainer(data);
    checkShape(json);
    checkRequiredExtensions(json);
    resolveNodePointers(json);
    const model = { json, embedded, resolve, buffers: new Map() };
    const humanBones = readHumanBones(json);
    const joints = readJoints(json, humanBones.values());
    const morphs = readMorphs(json);
    const nameOfNode = new Map(joints.map(({ node, name }) => [node, name]));
    const rig: Rig = {
      joints,
      morphs,
      animations: await readAnimations(model, joints, morphs),
      skins: await readSkins(model, joints),
      hasMesh: (json.nodes ?? []).some(({ mesh }) => mesh !== undefined),
      humanoid: Object.fromEntries([...humanBones].map(([bone, node]) => [bone, nameOfNode.get(node)!])),
    };
    return { model, rig };
  } catch (error) {
    if (error instanceof AnimGraphError) throw error;
    // What is not checked by name ends here.
    return refuseModel(`The model does not follow the glTF format (${(error as Error).message}). ${EXPORT_AGAIN}`);
  }
}

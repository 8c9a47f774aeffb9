import { AnimGraphError } from "../format/diagnostics.ts";
import type { Rig } from "../rig/rig.ts";
import { readAnimations } from "./animations.ts";
import { EXPORT_AGAIN, openContainer, refuseModel } from "./container.ts";
import { checkRequiredExtensions, resolveNodePointers } from "./extensions.ts";
import { readHumanBones } from "./humanoid.ts";
import type { Resolver } from "./resolver.ts";
import { checkShape } from "./shape.ts";
import { readJoints, readMorphs } from "./skeleton.ts";
import { readSkins } from "./skins.ts";

export { externalUris, uriToPath } from "./uris.ts";
export type { Resolver };

export interface ReadGltfOptions {
  /** Needed for a .gltf whose buffers are files of their own. */
  readonly resolve?: Resolver;
  /** Also measures the vertices that each joint moves, which makes the guesses of `/fit` surer. Playing needs none. */
  readonly bounds?: boolean;
}

/**
 * Reads the skeleton, morph targets and animations of a .glb, .gltf, .vrm or .vrma. It never loads images, and decodes
 * meshes only for `bounds`.
 * A file that cannot be read throws an `AnimGraphError` that names the cause.
 *
 * @param options The options, or just the `resolve` function.
 */
export async function readGltf(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadGltfOptions | Resolver = {},
): Promise<Rig> {
  const data = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(data)) throw new TypeError("readGltf reads a file's bytes. Pass a Uint8Array.");
  const { resolve, bounds }: ReadGltfOptions = typeof options === "function" ? { resolve: options } : options;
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
    const rig = {
      joints,
      morphs,
      animations: await readAnimations(model, joints, morphs),
      skins: await readSkins(model, joints),
      hasMesh: (json.nodes ?? []).some(({ mesh }) => mesh !== undefined),
      humanoid: Object.fromEntries([...humanBones].map(([bone, node]) => [bone, nameOfNode.get(node)!])),
    };
    return bounds ? { ...rig, bounds: await (await import("./joint-bounds.ts")).readJointBounds(model, rig) } : rig;
  } catch (error) {
    if (error instanceof AnimGraphError) throw error;
    // What is not checked by name ends here.
    return refuseModel(`The model does not follow the glTF format (${(error as Error).message}). ${EXPORT_AGAIN}`);
  }
}

import type { GLTF } from "@gltf-transform/core";
import { AnimGraphError, quote } from "../format/diagnostics.ts";
import type { Rig } from "../rig/rig.ts";
import { readAnimations } from "./animations.ts";
import { uncommon } from "./buffers.ts";
import { EXPORT_AGAIN, openContainer, refuseModel } from "./container.ts";
import { withLazyTracks } from "./lazy-tracks.ts";
import type { Resolver } from "./resolver.ts";
import { checkShape } from "./shape.ts";
import { readJoints, readMorphs } from "./skeleton.ts";
import { readSkins } from "./skins.ts";

/** Whether it has any that could bear on its skeleton or clips. */
function hasExtensions({ extensions, extensionsRequired, animations = [] }: GLTF.IGLTF): boolean {
  return (
    Boolean(extensionsRequired?.length) ||
    Object.keys(extensions ?? {}).some((name) => name.startsWith("VRM")) ||
    animations.some(({ channels }) => channels.some(({ target }) => target.extensions))
  );
}

export async function readModel(bytes: Uint8Array | ArrayBuffer, resolve: Resolver | undefined, inPlace = false) {
  const data = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(data)) throw new TypeError("readGltf reads a file's bytes. Pass a Uint8Array.");
  try {
    const { json, embedded } = openContainer(data);
    checkShape(json);
    const extended = hasExtensions(json) ? await uncommon() : undefined;
    const needed = extended?.findNeededExtension(json);
    if (needed !== undefined) {
      refuseModel(
        `The model's clips or skins need the extension ${quote(needed)}, which cannot be read. Export it without that.`,
      );
    }
    extended?.resolveNodePointers(json);
    const model = { json, embedded, resolve, inPlace, buffers: new Map() };
    const humanBones = extended?.readHumanBones(json) ?? new Map<string, number>();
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

/**
 * As `readGltf`, for a rig that lives long. It makes an animation's tracks only while they are in use.
 *
 * @param inPlace Leaves the keys in the file, which must then never change.
 */
export async function readGltfLean(bytes: Uint8Array, resolve: Resolver, inPlace: boolean): Promise<Rig> {
  const { rig } = await readModel(bytes, resolve, inPlace);
  return { ...rig, animations: rig.animations.map(withLazyTracks) };
}

import type { GLTF } from "@gltf-transform/core";
import { isObject } from "../format/document.ts";
import { isCount } from "./container.ts";

/** VRM 1.0 calls the thumb's three bones metacarpal, proximal and distal, where 0.x began at proximal. */
const renamedSinceVrm0 = new Map<unknown, string>([
  ["leftThumbProximal", "leftThumbMetacarpal"],
  ["leftThumbIntermediate", "leftThumbProximal"],
  ["rightThumbProximal", "rightThumbMetacarpal"],
  ["rightThumbIntermediate", "rightThumbProximal"],
]);

function declaredBones(extension: unknown): unknown {
  return isObject(extension) && isObject(extension.humanoid) ? extension.humanoid.humanBones : undefined;
}

/** The node of each human bone in a VRM 0.x, VRM 1.0 or VRM Animation file. A bone with no node is left out. */
export function readHumanBones({ extensions = {}, nodes = [] }: GLTF.IGLTF): Map<string, number> {
  const bones = new Map<string, number>();
  const add = (bone: unknown, node: unknown) => {
    if (typeof bone === "string" && isCount(node) && node < nodes.length) bones.set(bone, node);
  };
  const byName = declaredBones(extensions.VRMC_vrm ?? extensions.VRMC_vrm_animation);
  const listed = declaredBones(extensions.VRM);
  if (isObject(byName)) {
    for (const [bone, entry] of Object.entries(byName)) if (isObject(entry)) add(bone, entry.node);
  } else if (Array.isArray(listed)) {
    for (const { bone, node } of listed.filter(isObject)) add(renamedSinceVrm0.get(bone) ?? bone, node);
  }
  return bones;
}

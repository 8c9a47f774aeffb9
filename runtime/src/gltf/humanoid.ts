import type { GLTF } from "@gltf-transform/core";

/** VRM 1.0 calls the thumb's three bones metacarpal, proximal and distal, where 0.x began at proximal. */
const renamedSinceVrm0 = new Map<unknown, string>([
  ["leftThumbProximal", "leftThumbMetacarpal"],
  ["leftThumbIntermediate", "leftThumbProximal"],
  ["rightThumbProximal", "rightThumbMetacarpal"],
  ["rightThumbIntermediate", "rightThumbProximal"],
]);

/** Any JSON may stand where an object should. */
type Loose = { readonly [key: string]: Loose } | null | undefined;

const declaredBones = (extension: unknown) => (extension as Loose)?.humanoid?.humanBones;

/** The node of each human bone in a VRM 0.x, VRM 1.0 or VRM Animation file. A bone with no node is left out. */
export function readHumanBones({ extensions = {}, nodes = [] }: GLTF.IGLTF): Map<string, number> {
  const bones = new Map<string, number>();
  const add = (bone: unknown, node: unknown) => {
    if (typeof bone === "string" && typeof node === "number" && node in nodes) bones.set(bone, node);
  };
  const byName = declaredBones(extensions.VRMC_vrm ?? extensions.VRMC_vrm_animation);
  const listed = declaredBones(extensions.VRM);
  if (byName && typeof byName === "object" && !Array.isArray(byName)) {
    for (const [bone, entry] of Object.entries(byName)) add(bone, entry?.node);
  } else if (Array.isArray(listed)) {
    for (const entry of listed as Loose[]) add(renamedSinceVrm0.get(entry?.bone) ?? entry?.bone, entry?.node);
  }
  return bones;
}

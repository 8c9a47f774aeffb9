import type { Rig } from "../rig/rig.ts";
import { readJointBounds } from "./joint-bounds.ts";
import { readModel } from "./read-model.ts";
import type { Resolver } from "./resolver.ts";
import { readSurface } from "./surface.ts";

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
  return (await readModel(bytes, resolverOf(options))).rig;
}

/**
 * As `readGltf`, but also reads the vertices and gives the rig `bounds` and a `surface`, which make the guesses of
 * `/fit` surer. Use it for a body that you will fit a graph or a ragdoll to. Playing a graph needs neither.
 */
export async function readGltfWithBounds(
  bytes: Uint8Array | ArrayBuffer,
  options: ReadGltfOptions | Resolver = {},
): Promise<Rig> {
  const { model, rig } = await readModel(bytes, resolverOf(options));
  const bounds = await readJointBounds(model, rig);
  return { ...rig, bounds, surface: bounds && (await readSurface(model, rig)) };
}

function resolverOf(options: ReadGltfOptions | Resolver): Resolver | undefined {
  return typeof options === "function" ? options : options.resolve;
}

import type { Rig } from "@animgraph/runtime";
import { externalUris, readGltfWithBounds, uriToPath } from "@animgraph/runtime/gltf";
import { baseName, cleanPath, findBeside, pathBeside, pathKey } from "./paths.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A model as the user gave it. Plain data, so it can be stored and exported as it is. */
export interface ModelFile {
  readonly fileName: string;
  readonly bytes: Bytes;
  /** The buffers and textures that came with it, by the `pathKey` of the path that it gives them. */
  readonly resources: ReadonlyMap<string, Bytes>;
}

export interface Character extends ModelFile {
  readonly rig: Rig;
}

export function isModelFileName(fileName: string): boolean {
  return /\.(glb|gltf|vrm|vrma)$/i.test(fileName);
}

/** The file that a URI inside a glTF file names. */
export function resourceName(uri: string): string {
  return baseName(uriToPath(uri));
}

export function findResource(model: ModelFile, uri: string): Bytes | undefined {
  return model.resources.get(pathKey(uriToPath(uri)));
}

export async function readCharacter(model: ModelFile): Promise<Character> {
  const missing = new Set<string>();
  const resolve = (path: string) => {
    const bytes = model.resources.get(pathKey(path));
    if (bytes) return bytes;
    missing.add(baseName(path));
    throw new Error("It was not among the dropped files.");
  };
  try {
    return { ...model, rig: await readGltfWithBounds(model.bytes, { resolve }) };
  } catch (cause) {
    if (missing.size === 0) throw cause;
    throw new Error(
      `It keeps its data in ${[...missing].join(", ")}. Keep the files in one folder, and open them together.`,
      { cause },
    );
  }
}

/** A model that has been read, with the resources it names, each at the path where a game will look for it. */
export function filesOfModel(model: ModelFile, path: string): Map<string, Bytes> {
  const files = new Map([[cleanPath(path), model.bytes]]);
  for (const uri of model.resources.size > 0 ? externalUris(model.bytes) : []) {
    const bytes = findResource(model, uri);
    if (bytes) files.set(pathBeside(path, uriToPath(uri)), bytes);
  }
  return files;
}

/** The model at a path among a project's files, with the resources it names. */
export function modelAmong(files: ReadonlyMap<string, Bytes>, path: string, bytes: Bytes): ModelFile {
  const resources = new Map<string, Bytes>();
  for (const [key, resourcePath] of resourcePaths(bytes)) {
    const resource = findBeside(files, cleanPath(path), resourcePath);
    if (resource) resources.set(key, resource);
  }
  return { fileName: baseName(path), bytes, resources };
}

/** The paths of the files that a model names, by their keys in `resources`. */
export function resourcePaths(bytes: Bytes): Map<string, string> {
  return new Map(
    externalUris(bytes)
      .map(uriToPath)
      .map((path) => [pathKey(path), path]),
  );
}

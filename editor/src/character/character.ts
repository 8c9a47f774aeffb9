import type { Rig } from "@animgraph/runtime";
import { readGltf } from "@animgraph/runtime/gltf";

export type Bytes = Uint8Array<ArrayBuffer>;

/** A model as the user gave it. Plain data, so it can be stored and exported as it is. */
export interface ModelFile {
  readonly fileName: string;
  readonly bytes: Bytes;
  /** The buffers and textures that came with it, by `fileKey`. */
  readonly resources: ReadonlyMap<string, Bytes>;
}

export interface Character extends ModelFile {
  readonly rig: Rig;
}

export function isModelFileName(fileName: string): boolean {
  return /\.(glb|gltf|vrm|vrma)$/i.test(fileName);
}

export function baseName(path: string): string {
  return path.split(/[/\\]/).at(-1) ?? path;
}

/** Dropped files have no folders, and systems disagree on case and accents, so files are matched by this. */
export function fileKey(path: string): string {
  return baseName(path).normalize().toLowerCase();
}

/** The file that a URI inside a glTF file names. */
export function resourceName(uri: string): string {
  try {
    return baseName(decodeURIComponent(uri));
  } catch {
    // Some exporters leave a "%" unescaped.
    return baseName(uri);
  }
}

export function findResource(model: ModelFile, uri: string): Bytes | undefined {
  return model.resources.get(fileKey(resourceName(uri)));
}

export async function readCharacter(model: ModelFile): Promise<Character> {
  const missing = new Set<string>();
  const resolve = (uri: string) => {
    const bytes = findResource(model, uri);
    if (bytes) return bytes;
    missing.add(resourceName(uri));
    throw new Error("It was not among the dropped files.");
  };
  try {
    return { ...model, rig: await readGltf(model.bytes, { resolve }) };
  } catch (cause) {
    if (missing.size === 0) throw cause;
    throw new Error(`It keeps its data in ${[...missing].join(", ")}. Drop the files together.`, { cause });
  }
}

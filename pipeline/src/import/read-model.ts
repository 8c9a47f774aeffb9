import { type Bytes, type Character, readCharacter, resourcePaths } from "../files/model-file.ts";
import { baseName, findBeside } from "../files/paths.ts";
import { isFbxFileName, readBytes, type Source } from "./sources.ts";

export interface ReadModel {
  /** The source's path, with `.glb` in place of `.fbx`. */
  readonly path: string;
  readonly character: Character;
  /** What a conversion had to leave out. */
  readonly warnings: readonly string[];
}

export function convertedPath(path: string): string {
  return path.replace(/\.fbx$/i, ".glb");
}

/** By its contents, so that a web page or an LFS pointer named `.fbx` is explained as any other model is. */
function isFbx(bytes: Bytes): boolean {
  const start = new TextDecoder().decode(bytes.subarray(0, 1024));
  return /^(Kaydara FBX|\s*; FBX)|^\s*FBXHeaderExtension:/m.test(start);
}

/** Reads a model of any kind, with the buffers and textures that it names among the other sources. */
export async function readModel(source: Source, sources: readonly Source[]): Promise<ReadModel> {
  const byPath = new Map(sources.map((each) => [each.path, each]));
  const readBeside = async (path: string) => {
    const found = findBeside(byPath, source.path, path);
    return found && readBytes(found);
  };
  const bytes = await readBytes(source);
  const path = convertedPath(source.path);
  const fileName = baseName(path);
  const resources = new Map<string, Bytes>();
  if (isFbxFileName(source.path) && isFbx(bytes)) {
    const { convertFbx } = await import("../fbx/convert-fbx.ts");
    const { glb, warnings } = await convertFbx(bytes, readBeside);
    return { path, character: await readCharacter({ fileName, bytes: glb, resources }), warnings };
  }
  // Many URIs may lead to one file, which is read once.
  const read = new Map<Source, Bytes>();
  for (const [key, resourcePath] of resourcePaths(bytes)) {
    const found = findBeside(byPath, source.path, resourcePath);
    if (!found) continue;
    if (!read.has(found)) read.set(found, await readBytes(found));
    resources.set(key, read.get(found)!);
  }
  return { path, character: await readCharacter({ fileName, bytes, resources }), warnings: [] };
}

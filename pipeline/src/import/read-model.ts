import { type Bytes, type Character, readCharacter, resourcePaths } from "../files/model-file.ts";
import { baseName, findBeside } from "../files/paths.ts";
import { convertedPath, convertModel } from "./converters.ts";
import { readBytes, type Source } from "./sources.ts";

export interface ReadModel {
  /** The source's path, with `.glb` in place of `.fbx` or `.bvh`. */
  readonly path: string;
  readonly character: Character;
  /** What a conversion had to leave out. */
  readonly warnings: readonly string[];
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
  const converted = await convertModel({ path: source.path, bytes, readBeside });
  if (converted) {
    const { glb, warnings } = converted;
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

import { checkSize } from "../files/check-size.ts";
import { type Bytes, isModelFileName } from "../files/model-file.ts";
import { fileKey } from "../files/paths.ts";
import { MOST_ZIP_BYTES } from "../files/zip.ts";
import type { ProjectContents } from "../project/project-files.ts";
import { isGraphFile, projectAmong } from "../project/project-zip.ts";
import { convertedPath, needsConverting } from "./converters.ts";
import { type SourceReader, totalSize } from "./read-sources.ts";
import { readBytes, type Source } from "./sources.ts";

/** The sources of each folder or zip that has a graph in it, by its name. */
export async function packedProjects(sources: readonly Source[]): Promise<Map<string, Source[]>> {
  const packs = new Map<string, Source[]>();
  for (const source of sources.filter(({ path }) => path.includes("/") && /\.json$/i.test(path))) {
    const folder = source.path.split("/")[0]!;
    if (packs.has(folder)) continue;
    const bytes = await readBytes(source).catch(() => new Uint8Array());
    if (!isGraphFile(source.path, bytes)) continue;
    packs.set(
      folder,
      sources.filter(({ path }) => path.startsWith(`${folder}/`)),
    );
  }
  return packs;
}

/** A folder or zip as a project. Its FBX and BVH files are converted, unless their .glb is there already. */
export async function readPackedProject(
  sources: readonly Source[],
  reader: SourceReader,
): Promise<ProjectContents | undefined> {
  checkSize("The project", totalSize(sources), MOST_ZIP_BYTES);
  const entries = new Map<string, Bytes>();
  const kept = sources.filter(({ path }) => !needsConverting(path));
  for (const source of kept) entries.set(source.path, await reader.readFile(source, entries.size, kept.length));
  const present = new Set([...entries.keys()].filter(isModelFileName).map(fileKey));
  const unconverted = sources.filter(({ path }) => needsConverting(path) && !present.has(fileKey(convertedPath(path))));
  for (const { path, character } of await reader.readModels(unconverted, sources)) entries.set(path, character.bytes);
  return projectAmong(entries);
}

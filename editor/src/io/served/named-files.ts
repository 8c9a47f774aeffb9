import { namedCharacter } from "@animgraph/pipeline/document/stored-settings.ts";
import { type Bytes, resourcePaths } from "@animgraph/pipeline/files/model-file.ts";
import { cleanPath, pathBeside } from "@animgraph/pipeline/files/paths.ts";
import { linksOf } from "@animgraph/pipeline/project/linked-graphs.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import type { ServedGraph } from "../../state/project/files.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { versionOf } from "./server.ts";

export type ProjectParts = Pick<ProjectData, "document" | "fileName" | "files">;

const resources = new WeakMap<Bytes, string[]>();

/** An absolute path stays one, for the server to refuse. */
const tidy = (path: string) => (/^([a-z]+:|[/\\])/i.test(path) ? path : cleanPath(path));

/** The character and the clip files, each with its buffers and textures if it is at hand. */
export function namedModels({ document, files }: ProjectParts): Map<string, string[]> {
  const paths = [namedCharacter(document) ?? [], linksOf(document, files).clipFiles].flat().map(tidy);
  return new Map(
    paths.map((path) => {
      const bytes = findFile(files, path);
      if (bytes && !resources.has(bytes)) resources.set(bytes, [...resourcePaths(bytes).values()]);
      return [path, (bytes && resources.get(bytes))?.map((each) => pathBeside(path, each)) ?? []];
    }),
  );
}

/** Every file that the graph needs beside itself, as far as those at hand tell. */
export function namedFiles(project: ProjectParts): string[] {
  const graphs = linksOf(project.document, project.files).graphs.map(tidy);
  const paths = new Set([...[...namedModels(project)].flat(2), ...graphs]);
  return [...paths].filter((path) => path !== "" && path !== project.fileName);
}

/** Those that the editor holds otherwise than it last saw them on disk. */
export async function unsavedFiles(project: ProjectParts, { versions }: ServedGraph): Promise<Map<string, Bytes>> {
  const unsaved = new Map<string, Bytes>();
  for (const path of namedFiles(project)) {
    const bytes = project.files.get(cleanPath(path));
    if (bytes && (await versionOf(bytes)) !== versions.get(path)) unsaved.set(path, bytes);
  }
  return unsaved;
}

import { namedCharacter } from "../document/stored-settings.ts";
import { type Bytes, resourcePaths } from "../files/model-file.ts";
import { cleanPath, fileKey, findBeside, pathBeside } from "../files/paths.ts";
import { linksOf } from "./linked-graphs.ts";
import { findFile, MANNEQUIN_FILE, type ProjectContents } from "./project-files.ts";

export interface NeededFile {
  /** From the graph's folder, as the graph or its model gives it. */
  readonly path: string;
  /** A resource is a model's buffer or texture. */
  readonly role: "character" | "clips" | "graph" | "resource";
  /** Undefined if the project does not have it. */
  readonly bytes: Bytes | undefined;
}

export function characterOf({ document, standIn }: ProjectContents): string {
  return namedCharacter(document) ?? standIn ?? MANNEQUIN_FILE;
}

/** Each file that a game loads with the graph, the character first. */
export function neededFiles(project: ProjectContents): NeededFile[] {
  const { document, files, fileName } = project;
  const { graphs, clipFiles } = linksOf(document, files);
  const named = (role: NeededFile["role"]) => (path: string) => ({ path, role, bytes: findFile(files, path) });
  const withResources = (model: NeededFile): NeededFile[] => [
    model,
    ...[...(model.bytes ? resourcePaths(model.bytes).values() : [])].map((path) => ({
      path: pathBeside(model.path, path),
      role: "resource" as const,
      bytes: findBeside(files, cleanPath(model.path), path),
    })),
  ];
  const models = [named("character")(characterOf(project)), ...clipFiles.map(named("clips"))];
  const seen = new Set([fileName]);
  return [...models.flatMap(withResources), ...graphs.map(named("graph"))].filter(
    ({ path }) => !seen.has(cleanPath(path)) && seen.add(cleanPath(path)),
  );
}

/** Whether it is the mannequin, which the editor supplies. */
export function isBuiltIn({ path, bytes }: NeededFile): boolean {
  return !bytes && fileKey(path) === MANNEQUIN_FILE;
}

/** The files that the graph names and the project does not have. */
export function missingFiles(project: ProjectContents): string[] {
  return neededFiles(project)
    .filter((file) => file.role !== "resource" && !file.bytes && !isBuiltIn(file))
    .map(({ path }) => path);
}

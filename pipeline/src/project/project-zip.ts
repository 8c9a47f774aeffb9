import { asObject, type CustomNodes, linkedFiles, parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { strToU8 } from "fflate";
import { clipFilePaths, namedCharacter } from "../document/stored-settings.ts";
import { type Bytes, isModelFileName, type ModelFile } from "../files/model-file.ts";
import { baseName, cleanPath, fileKey, pathBeside, pathFrom, stemOf } from "../files/paths.ts";
import { zipFiles } from "../files/zip.ts";
import { parseGraph } from "./linked-graphs.ts";
import { loadingSnippet } from "./loading-snippet.ts";
import { characterOf, isBuiltIn, neededFiles } from "./needed-files.ts";
import type { ProjectContents, ProjectFiles } from "./project-files.ts";

export const snippetName = (graphName: string) => `${stemOf(graphName)}.load.js`;

export interface ZipOptions extends CustomNodes {
  /** Gives the built-in character, for a graph that uses it. */
  readonly loadMannequin?: () => Promise<ModelFile>;
}

/** The graph, a script that loads it, and each file that it needs, where its path to that file leads. */
export async function zipProject(project: ProjectContents, { nodes, loadMannequin }: ZipOptions = {}): Promise<Blob> {
  const { document, fileName } = project;
  // The character stays first, since a graph that names none opens with the zip's first model.
  const needed = neededFiles(project);
  const files = new Map<string, Bytes>();
  for (const file of needed) {
    const bytes = isBuiltIn(file) ? (await loadMannequin?.())?.bytes : file.bytes;
    if (bytes) files.set(cleanPath(file.path), bytes);
  }
  // The graph sits deep enough that no "../" leaves the zip.
  const depth = Math.max(0, ...[...files.keys()].map((path) => path.split("/").lastIndexOf("..") + 1));
  const graphPath = "graph/".repeat(depth) + baseName(fileName);
  const standIn = namedCharacter(document) ? undefined : characterOf(project);
  const snippet = loadingSnippet(
    baseName(fileName),
    standIn,
    needed.map(({ path }) => path),
  );
  return zipFiles(
    new Map<string, Bytes>([
      [graphPath, strToU8(writeDocument(document, { nodes }))],
      [snippetName(graphPath), strToU8(snippet)],
      ...[...files].map(([path, bytes]) => [pathBeside(graphPath, path), bytes] as const),
    ]),
  );
}

/** Asset packs come with JSON of their own. A file that is named as a graph counts even if it is damaged. */
export function isGraphFile(path: string, bytes: Bytes): boolean {
  return /\.animgraph\.json$/i.test(path) || (/\.json$/i.test(path) && parseGraph(bytes) !== null);
}

/**
 * The project in a folder or an unpacked zip, or undefined if there is no graph. Of several, the one with a script
 * leads, else one that no other refers to, and a source before its packed copy.
 */
export function projectAmong(entries: ProjectFiles): ProjectContents | undefined {
  const graphs = [...entries].filter(([path, bytes]) => isGraphFile(path, bytes));
  const referred = new Set(graphs.flatMap(([, bytes]) => linkedFiles(parseGraph(bytes)).graphs).map(fileKey));
  const outermost = graphs.filter(([path]) => !referred.has(fileKey(path)));
  const graph =
    graphs.find(([path]) => entries.has(snippetName(path))) ??
    outermost.find(([, bytes]) => !asObject(parseGraph(bytes)).packedClips) ??
    outermost[0] ??
    graphs[0];
  if (!graph) return undefined;
  const [graphPath, text] = graph;
  const document = parseDocument(text);
  const others = [...entries].filter(([path]) => path !== graphPath && path !== snippetName(graphPath));
  const files = new Map(others.map(([path, bytes]) => [pathFrom(graphPath, path), bytes]));
  const clipFiles = clipFilePaths(document).map(cleanPath);
  const model = [...files.keys()].find((path) => isModelFileName(path) && !clipFiles.includes(path));
  return { fileName: baseName(graphPath), document, files, standIn: namedCharacter(document) ? undefined : model };
}

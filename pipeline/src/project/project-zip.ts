import { type CustomNodes, linkedFiles, parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { strToU8 } from "fflate";
import { clipFilePaths, namedCharacter } from "../document/stored-settings.ts";
import { type Bytes, isModelFileName, type ModelFile } from "../files/model-file.ts";
import { baseName, cleanPath, fileKey, pathBeside, pathFrom, stemOf } from "../files/paths.ts";
import { zipFiles } from "../files/zip.ts";
import { linksOf, parseGraph } from "./linked-graphs.ts";
import { loadingSnippet } from "./loading-snippet.ts";
import { findFile, MANNEQUIN_FILE, type ProjectContents, type ProjectFiles } from "./project-files.ts";

const snippetName = (graphName: string) => `${stemOf(graphName)}.load.js`;

function characterOf({ document, standIn }: ProjectContents): string {
  return namedCharacter(document) ?? standIn ?? MANNEQUIN_FILE;
}

/** The files that the graph names and the project does not have. */
export function missingFiles(project: ProjectContents): string[] {
  const { graphs, clipFiles } = linksOf(project.document, project.files);
  const paths = new Set([
    characterOf(project),
    ...clipFiles,
    ...graphs.filter((path) => cleanPath(path) !== project.fileName),
  ]);
  return [...paths].filter((path) => fileKey(path) !== MANNEQUIN_FILE && !findFile(project.files, path));
}

export interface ZipOptions extends CustomNodes {
  /** Gives the built-in character, for a graph that uses it. */
  readonly loadMannequin?: () => Promise<ModelFile>;
}

/** The graph, a script that loads it, and each file where the graph's path to it leads. */
export async function zipProject(project: ProjectContents, { nodes, loadMannequin }: ZipOptions = {}): Promise<Blob> {
  const { document, fileName } = project;
  const character = characterOf(project);
  const { graphs, clipFiles } = linksOf(document, project.files);
  const files = new Map(project.files);
  for (const path of [character, ...clipFiles, ...graphs.filter((each) => cleanPath(each) !== fileName)]) {
    const own = findFile(project.files, path);
    const bytes = own ?? (fileKey(path) === MANNEQUIN_FILE ? (await loadMannequin?.())?.bytes : undefined);
    if (bytes) files.set(cleanPath(path), bytes);
  }
  // A graph that names no character opens with the zip's first model.
  const isCharacter = (path: string) => Number(path === cleanPath(character));
  const inOrder = [...files].toSorted(([a], [b]) => isCharacter(b) - isCharacter(a));
  // The graph sits deep enough that no "../" leaves the zip.
  const depth = Math.max(0, ...[...files.keys()].map((path) => path.split("/").lastIndexOf("..") + 1));
  const graphPath = "graph/".repeat(depth) + baseName(fileName);
  const standIn = namedCharacter(document) ? undefined : character;
  const snippet = loadingSnippet(baseName(fileName), standIn, [character, ...clipFiles, ...graphs]);
  return zipFiles(
    new Map<string, Bytes>([
      [graphPath, strToU8(writeDocument(document, { nodes }))],
      [snippetName(graphPath), strToU8(snippet)],
      ...inOrder.map(([path, bytes]) => [pathBeside(graphPath, path), bytes] as const),
    ]),
  );
}

/** Asset packs come with JSON of their own. A file that is named as a graph counts even if it is damaged. */
export function isGraphFile(path: string, bytes: Bytes): boolean {
  return /\.animgraph\.json$/i.test(path) || (/\.json$/i.test(path) && parseGraph(bytes) !== null);
}

/**
 * The project in a folder or an unpacked zip, or undefined if there is no graph. Of several, the one with a script
 * leads, else one that no other refers to.
 */
export function projectAmong(entries: ProjectFiles): ProjectContents | undefined {
  const graphs = [...entries].filter(([path, bytes]) => isGraphFile(path, bytes));
  const referred = new Set(graphs.flatMap(([, bytes]) => linkedFiles(parseGraph(bytes)).graphs).map(fileKey));
  const graph =
    graphs.find(([path]) => entries.has(snippetName(path))) ??
    graphs.find(([path]) => !referred.has(fileKey(path))) ??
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

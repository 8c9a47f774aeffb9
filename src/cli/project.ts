import { readFile, stat } from "node:fs/promises";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { CompileOptions, Diagnostic, Graph, GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant, limits, linkedFiles, parseDocument } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { Failure, inFile, listDiagnostics } from "./failure.ts";
import { findOnDisk } from "./find-on-disk.ts";

const reasons: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file. Check the path.",
  EISDIR: "This is a folder. Name a file in it.",
  EACCES: "Reading it is not permitted. Check its permissions.",
};

async function readBytes(path: string, mostBytes: number, namedBy = ""): Promise<Uint8Array> {
  const found = await findOnDisk(path);
  try {
    const { size } = await stat(found);
    if (size <= mostBytes) return await readFile(found);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new Failure(`${path}: error: ${reasons[code] ?? message}${namedBy}`);
  }
  throw new Failure(`${path}: error: The file is past the limit of ${mostBytes / 2 ** 20} MB. Split it into several.`);
}

function beside(file: string, path: string): string {
  const portable = path.replaceAll("\\", "/");
  return isAbsolute(portable) ? portable : join(dirname(file), portable);
}

async function readRig(path: string, namedBy?: string): Promise<Rig> {
  const bytes = await readBytes(path, limits.modelBytes, namedBy);
  return inFile(path, () => readGltf(bytes, { resolve: (uri) => readBytes(beside(path, uri), limits.modelBytes) }));
}

async function readDocument(path: string, namedBy?: string): Promise<GraphDocument> {
  const bytes = await readBytes(path, limits.graphBytes, namedBy);
  return inFile(path, () => parseDocument(bytes));
}

/** Reads the graphs that a graph refers to, theirs in turn, and the clip files of all. */
async function readLinkedFiles(graphPath: string, document: GraphDocument): Promise<CompileOptions> {
  const graphs = new Map([["", document]]);
  const files = new Map<string, Rig>();
  for (const [key, each] of graphs) {
    const namedBy = ` ${key === "" ? graphPath : beside(graphPath, key)} names it.`;
    const linked = linkedFiles(each, key);
    for (const file of linked.clipFiles.filter((name) => !files.has(name))) {
      files.set(file, await readRig(beside(graphPath, file), namedBy));
    }
    for (const file of linked.graphs.filter((name) => !graphs.has(name))) {
      const path = beside(graphPath, file);
      // A graph that refers back to the first must be the same object, for the cycle to be seen where it closes.
      graphs.set(file, resolve(path) === resolve(graphPath) ? document : await readDocument(path, namedBy));
    }
  }
  return { files: Object.fromEntries(files), graphs: Object.fromEntries(graphs) };
}

/**
 * Reads and compiles a graph with its files. It prints warnings and fails on errors.
 * With no character to compile against there is no graph, and only the document's structure is checked.
 */
export async function loadGraph(path: string, character: string | undefined): Promise<Graph | undefined> {
  const document = await readDocument(path);
  let rig: Rig | undefined;
  if (character !== undefined) rig = await readRig(character.replaceAll("\\", "/"));
  else if (typeof document.character === "string" && document.character !== "") {
    rig = await readRig(
      beside(path, document.character),
      ` It is the "character" of ${path}; --character names another.`,
    );
  }
  const { graph, diagnostics }: { graph?: Graph; diagnostics: readonly Diagnostic[] } = rig
    ? compileTolerant(document, rig, await readLinkedFiles(path, document))
    : { diagnostics: checkStructure(document) };
  if (diagnostics.some(({ severity }) => severity === "error")) throw new Failure(listDiagnostics(path, diagnostics));
  if (diagnostics.length > 0) console.error(listDiagnostics(path, diagnostics));
  return graph;
}

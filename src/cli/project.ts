import { readFile, stat } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import type { Diagnostic, Graph, GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant, limits, parseDocument } from "@animgraph/runtime/authoring";
import { readGltf } from "@animgraph/runtime/gltf";
import { Failure, inFile, listDiagnostics } from "./failure.ts";

const reasons: Readonly<Record<string, string>> = {
  ENOENT: "There is no such file. Check the path.",
  EISDIR: "This is a folder. Name a file in it.",
  EACCES: "Reading it is not permitted. Check its permissions.",
};

async function readBytes(path: string, mostBytes: number, namedBy = ""): Promise<Uint8Array> {
  try {
    const { size } = await stat(path);
    if (size <= mostBytes) return await readFile(path);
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

/** The document is not checked yet, so any part of it may have any shape. */
async function readClipFiles(graphPath: string, document: GraphDocument): Promise<Record<string, Rig>> {
  const files = new Map<string, Rig>();
  for (const [id, clip] of Object.entries(document.clips ?? {})) {
    const file: unknown = clip?.file;
    if (typeof file !== "string" || file === "" || files.has(file)) continue;
    files.set(
      file,
      await readRig(beside(graphPath, file), ` The clip ${JSON.stringify(id)} of ${graphPath} names it.`),
    );
  }
  return Object.fromEntries(files);
}

/**
 * Reads and compiles a graph with its files. It prints warnings and fails on errors.
 * With no character to compile against there is no graph, and only the document's structure is checked.
 */
export async function loadGraph(path: string, character: string | undefined): Promise<Graph | undefined> {
  const bytes = await readBytes(path, limits.graphBytes);
  const document = await inFile(path, () => parseDocument(bytes));
  let rig: Rig | undefined;
  if (character !== undefined) rig = await readRig(character);
  else if (typeof document.character === "string" && document.character !== "") {
    rig = await readRig(
      beside(path, document.character),
      ` It is the "character" of ${path}; --character names another.`,
    );
  }
  const { graph, diagnostics }: { graph?: Graph; diagnostics: readonly Diagnostic[] } = rig
    ? compileTolerant(document, rig, { files: await readClipFiles(path, document) })
    : { diagnostics: checkStructure(document) };
  if (diagnostics.some(({ severity }) => severity === "error")) throw new Failure(listDiagnostics(path, diagnostics));
  if (diagnostics.length > 0) console.error(listDiagnostics(path, diagnostics));
  return graph;
}

import type { Diagnostic, Graph, NodeDefinition, Rig } from "@animgraph/runtime";
import { type LoadedGraph, LoadError, loadGraph as load } from "@animgraph/runtime/load";
import { Failure, listDiagnostics } from "./failure.ts";

function stayOffline(): never {
  throw new Error("animgraph makes no requests: download the file, and name it by its path");
}

const isError = ({ severity }: Diagnostic) => severity === "error";
const isNoCharacter = ({ code, path }: Diagnostic) => code === "missing-key" && path.join() === "character";

function withCharacterHint(diagnostic: Diagnostic): Diagnostic {
  if (diagnostic.code !== "missing-file") return diagnostic;
  return { ...diagnostic, message: `${diagnostic.message} --character names another.` };
}

/**
 * Reads and compiles a graph with its files. It prints warnings and fails on errors.
 * With no character to compile against there is no graph, and only the document's structure is checked.
 */
export async function loadProject(
  path: string,
  character: string | undefined,
  nodes: readonly NodeDefinition[],
): Promise<LoadedGraph | undefined> {
  const loaded = await load(path, {
    character: character?.replaceAll("\\", "/"),
    nodes,
    fetch: stayOffline,
  }).catch((error: unknown) => {
    if (!(error instanceof LoadError)) throw error;
    let diagnostics = error.diagnostics.filter((each) => !isNoCharacter(each));
    if (error.role === "character" && character === undefined) diagnostics = diagnostics.map(withCharacterHint);
    if (diagnostics.some(isError)) throw new Failure(listDiagnostics(error.file, diagnostics));
    return { warnings: diagnostics };
  });
  if (loaded.warnings.length > 0) console.error(listDiagnostics(path, loaded.warnings));
  return "graph" in loaded ? loaded : undefined;
}

export async function loadGraph(...given: Parameters<typeof loadProject>): Promise<Graph | undefined> {
  return (await loadProject(...given))?.graph;
}

/** Reads a character by itself, as a graph that named it would. */
export async function loadCharacter(path: string): Promise<Rig> {
  const empty = { format: "animgraph", version: 1, root: { type: "state-machine" } } as const;
  try {
    return (await load(empty, { character: path.replaceAll("\\", "/"), fetch: stayOffline })).graph.rig;
  } catch (error) {
    throw error instanceof LoadError ? new Failure(listDiagnostics(path, error.diagnostics.filter(isError))) : error;
  }
}

// The whole shipping step, from files to files. The CLI, the editor and the Vite plugin all call it.
import type { GraphDocument, NodeDefinition } from "@animgraph/runtime";
import {
  byPath,
  DEFAULT_ERROR,
  errorProblem,
  isObject,
  nodesIn,
  type PackedClips,
  packClips,
  resolvePath,
  writeDocument,
} from "@animgraph/runtime/authoring";
import type { Bytes } from "../files/model-file.ts";
import { packCharacter } from "./character/pack-character.ts";
import { withChecksum } from "./graph-checksum.ts";
import { hashedName } from "./hashed-name.ts";
import { inFile, PackError } from "./pack-error.ts";
import { type ReadFile, SourceFiles } from "./source-files.ts";

export interface PackGameOptions {
  /** In millimetres. */
  readonly error?: number;
  readonly nodes?: readonly NodeDefinition[];
  /** The path of the character, for a graph that names none. */
  readonly standIn?: string;
  /** Called as each step starts. */
  readonly onStep?: (step: "reading" | "character" | "clips") => void;
}

export interface PackedGame {
  /** The packed graph. It names its files as being in its own folder. */
  readonly graph: Bytes;
  /** By name, the character, the clips and the referenced graphs. */
  readonly files: ReadonlyMap<string, Bytes>;
  /** By path, what a player would download without packing. The graph is among them. */
  readonly sources: ReadonlyMap<string, Uint8Array>;
  readonly clips: PackedClips["clips"];
}

/** Writes the graphs, each after those that it refers to, since it holds their hashed names. Gives the first. */
function writeGraphs(
  root: GraphDocument,
  graphs: PackedClips["graphs"],
  { nodes }: PackGameOptions,
  add: (path: string, extension: string, bytes: Bytes) => string,
): Bytes {
  const names = new Map<GraphDocument, string>();
  function nameOf(path: string): string | undefined {
    const graph = byPath(graphs, path);
    if (graph && !names.has(graph))
      names.set(graph, add(path, ".animgraph.json", write(path, { ...graph, character: undefined })));
    return graph && names.get(graph);
  }
  function write(file: string, graph: GraphDocument): Bytes {
    const lean: unknown = JSON.parse(writeDocument({ ...graph, layout: undefined, $schema: undefined }, { nodes }));
    for (const { type, attributes } of nodesIn(lean)) {
      if (type === "reference" && isObject(attributes) && typeof attributes.animGraph === "string")
        Object.assign(attributes, { animGraph: nameOf(resolvePath(file, attributes.animGraph)) });
    }
    return new TextEncoder().encode(JSON.stringify(lean));
  }
  return write("", root);
}

/**
 * Turns a graph and its files into what a game ships. The same files give the same bytes. A file that is missing or
 * has errors throws a `PackError`.
 *
 * @param fileName The graph's own, which is the first path that `read` is asked for.
 */
export async function packGame(fileName: string, read: ReadFile, options: PackGameOptions = {}): Promise<PackedGame> {
  const { error = DEFAULT_ERROR, nodes, standIn, onStep } = options;
  const problem = errorProblem(error);
  if (problem) throw new RangeError(`The error cannot be ${error}. ${problem}`);
  onStep?.("reading");
  const sources = new SourceFiles(read);
  const graph = await sources.document(fileName);
  function refuse(key: "character" | "packedClips", code: "missing-key" | "invalid-value", message: string): never {
    throw new PackError(fileName, [{ severity: "error", code, path: [key], message }]);
  }
  if (graph.packedClips)
    refuse("packedClips", "invalid-value", "This graph is packed already. Pack the graph that it was made from.");
  const characterPath = graph.character || standIn;
  if (typeof characterPath !== "string")
    refuse("character", "missing-key", "The graph names no character. Give it one.");
  const rig = await sources.character(characterPath);
  const linked = await sources.linked(graph);

  const files = new Map<string, Bytes>();
  function add(path: string, extension: string, bytes: Bytes): string {
    const name = hashedName(path, extension, bytes);
    files.set(name, bytes);
    return name;
  }
  onStep?.("character");
  const model = await inFile(characterPath, "bad-model", async () =>
    packCharacter(await sources.bytes(characterPath), sources.resolver(characterPath)),
  );
  const character = add(characterPath, /\.vrm$/i.test(characterPath) ? ".vrm" : ".glb", model);
  onStep?.("clips");
  const packed = await inFile(fileName, "invalid-value", () =>
    packClips(graph, rig, { ...linked, nodes, error, clipsFile: "" }),
  );
  const root = { ...packed.document, character, packedClips: add(fileName, ".clips", packed.bytes) };
  return {
    graph: withChecksum(writeGraphs(root, packed.graphs, options, add)),
    files,
    sources: sources.contents,
    clips: packed.clips,
  };
}

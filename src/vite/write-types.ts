import type { Graph } from "@animgraph/runtime";
import { writeDeclarations } from "@animgraph/runtime/authoring";
import { isEarlierOutput, withChecksum } from "../cli/types.ts";
import { writeOut } from "../cli/write-out.ts";

/** Writes `hero.animgraph.d.ts`, which is where TypeScript looks for `./hero.animgraph`. */
export async function writeTypes(file: string, graph: Graph, runtime: string): Promise<void> {
  // An installed package's files are not the game's to change.
  if (file.includes("/node_modules/")) return;
  const names = writeDeclarations(graph);
  const text = `// Written by AnimGraph's Vite plugin, which keeps it current.
import type { LoadedGraph, LoadOptions } from "${runtime}/load";
${names.slice(names.indexOf("\n") + 1).replace('"@animgraph/runtime"', `"${runtime}"`)}
/** Loads the graph with its files. Call it once: all characters share the result. */
export function load(
  options?: Pick<LoadOptions, "fetch" | "onProgress" | "signal" | "watch">,
): Promise<LoadedGraph<Names>>;
`;
  const refusal = "It holds code that AnimGraph did not write. Move it, since the graph's types belong here.";
  await writeOut(file.replace(/json$/, "d.ts"), withChecksum(text), {
    objection: (former) => ([text, names].some((each) => isEarlierOutput(former, each)) ? undefined : refusal),
    advice: "The graph's types belong here, so make it a file that can be written.",
  });
}

// Finds what an earlier run of `animgraph pack` left in a folder.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isHashedName, matchesName } from "@animgraph/pipeline/pack/hashed-name.ts";
import { parseGraph } from "@animgraph/pipeline/project/linked-graphs.ts";
import { asObject, linkedFiles } from "@animgraph/runtime/authoring";

const readOrEmpty = (path: string) => readFile(path).catch(() => Buffer.alloc(0));

/** The hashed names that some graphs of a folder need, through their references too. */
export async function filesNamedBy(folder: string, graphs: readonly string[]): Promise<Set<string>> {
  const [waiting, named] = [new Set(graphs), new Set<string>()];
  for (const name of waiting) {
    const graph = asObject(parseGraph(await readOrEmpty(join(folder, name))));
    const { graphs: referenced, clipFiles } = linkedFiles(graph);
    for (const each of [graph.character, graph.packedClips, ...referenced, ...clipFiles])
      if (typeof each === "string" && isHashedName(each)) named.add(each);
    for (const each of referenced.filter(isHashedName)) waiting.add(each);
  }
  return named;
}

/** Those of some packed files that no graph in their folder needs, and that nobody has changed. */
export async function unusedAmong(folder: string, names: ReadonlySet<string>): Promise<string[]> {
  const graphs = (await readdir(folder)).filter((name) => /\.json$/i.test(name) && !names.has(name));
  const needed = await filesNamedBy(folder, graphs);
  const unused: string[] = [];
  for (const name of names)
    if (!needed.has(name) && matchesName(name, await readOrEmpty(join(folder, name)))) unused.push(name);
  return unused;
}

import { normalizePath } from "vite";
import type { OpenGraph, Project } from "./open-graph.ts";

/**
 * The code that a game gets when it imports a graph.
 *
 * @param address An expression that gives the graph's URL.
 */
export function graphModule(
  { runtime }: Project,
  { nodes }: OpenGraph,
  address: string,
  loader: "loadGraph" | "watchGraph" = "loadGraph",
): string {
  const imports = nodes.map(
    ({ path, keys }, index) =>
      `import { ${JSON.stringify(keys[0])} as n${index} } from ${JSON.stringify(normalizePath(path))};`,
  );
  const list = nodes.map(({ keys: [, item] }, index) => (item === undefined ? `n${index}` : `n${index}[${item}]`));
  return `import { ${loader} } from "${runtime}/load";
${imports.join("\n")}
export const load = (options) => ${loader}(${address}, { ...options, nodes: [${list.join(", ")}] });
`;
}

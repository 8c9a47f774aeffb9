import { cleanPath } from "../files/paths.ts";

function urlOf(path: string): string {
  const escaped = cleanPath(path).replace(/[%#?\s]/g, encodeURIComponent);
  return `new URL(${JSON.stringify(`./${escaped}`)}, folder)`;
}

/**
 * A module that loads a graph from the files beside it. Names appear in it as string literals only.
 * `standIn` is the model of a graph that names none, and `paths` are all that the graph names.
 */
export function loadingSnippet(graph: string, standIn: string | undefined, paths: readonly string[]): string {
  // The zip has no root and no drive, so what was named from one is beside the graph.
  const moved = paths.filter((path) => /^[/\\]|:[/\\]/.test(path));
  const settings = [
    ...(standIn === undefined ? [] : [`character: ${urlOf(standIn)}`]),
    ...(moved.length === 0
      ? []
      : [`files: { ${moved.map((path) => `[${JSON.stringify(path)}]: ${urlOf(path)}`).join(", ")} }`]),
  ];
  const options = settings.length === 0 ? "options" : `{ ${settings.join(", ")}, ...options }`;
  return `// const { graph, character } = await load();
// const hero = graph.createInstance();
// Give character.bytes to your engine. bindModel, from "@animgraph/runtime/babylon" or "/three", poses its model.
import { loadGraph } from "@animgraph/runtime/load";

// If you bundle this script, pass the URL of the folder that the files are served from.
export function load({ folder = import.meta.url, ...options } = {}) {
  return loadGraph(${urlOf(graph)}, ${options});
}
`;
}

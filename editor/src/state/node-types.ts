import { placementProblem } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { search } from "../ui/search.ts";
import { catalog } from "./page/catalog.ts";
import { currentModel, currentSelection } from "./workspace.ts";

export type Entry = Pick<NodeDefinition, "name" | "keywords" | "tab" | "help">;

export function definitions(): NodeDefinition[] {
  return [...catalog.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** Those that match by name, keyword, tab or help, best first. */
export function searchEntries<Found extends Entry>(entries: readonly Found[], query: string): Found[] {
  return search(entries, query, ({ name, keywords, tab, help }) => ({ name, keywords, details: `${tab} ${help}` }));
}

/** Moves those with a problem to the end, and otherwise keeps the order. */
export function usableFirst<Found>(
  entries: readonly Found[],
  problemOf: (entry: Found) => string | undefined,
): Found[] {
  return entries.toSorted((a, b) => Number(problemOf(a) !== undefined) - Number(problemOf(b) !== undefined));
}

/** The node types that the open container can take. */
export function addableDefinitions(): NodeDefinition[] {
  const [model, { container }] = [currentModel(), currentSelection()];
  return definitions().filter((definition) => !placementProblem(model, container, definition));
}

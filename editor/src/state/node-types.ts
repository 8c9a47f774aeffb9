import { placementProblem } from "@animgraph/pipeline/document/nodes/node-data.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { matches } from "../ui/search.ts";
import { catalog } from "./page/catalog.ts";
import { currentModel, currentSelection } from "./workspace.ts";

export type Entry = Pick<NodeDefinition, "name" | "tab" | "help">;

export function definitions(): NodeDefinition[] {
  return [...catalog.values()].sort((a, b) => a.name.localeCompare(b.name));
}

/** Best first: names that start with the query, names that hold its words, then matches by tab or help. */
export function searchEntries<Found extends Entry>(entries: readonly Found[], query: string): Found[] {
  const start = query.trim().toLowerCase();
  return [
    ...new Set([
      ...entries.filter(({ name }) => name.toLowerCase().startsWith(start)),
      ...entries.filter(({ name }) => matches(name, query)),
      ...entries.filter(({ name, tab, help }) => matches(`${name} ${tab} ${help}`, query)),
    ]),
  ];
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

import { asList } from "../json.ts";
import type { GraphNode, Model } from "../model.ts";
import { clipsOf, storedAttributes, typeOf } from "./node-data.ts";

/** The range event that keeps a stretch of a take from playing. */
export const EXCLUDE = "exclude";

export function isMatchingNode(node: GraphNode | undefined): boolean {
  return node !== undefined && typeOf(node) === "motion-matching";
}

/** The names of the range events that exclude or tag stretches of a clip. None if no Motion Matching node lists it. */
export function stretchNames({ nodes }: Pick<Model, "nodes">, clip: string): string[] {
  const matching = [...nodes.values()].filter((node) => isMatchingNode(node) && clipsOf(node).includes(clip));
  const names = matching.flatMap((node) => [EXCLUDE, ...asList(storedAttributes(node).tags)]);
  return [...new Set(names.filter((name): name is string => typeof name === "string" && name !== ""))];
}

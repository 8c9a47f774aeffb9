import { type Catalog, tabs } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import { catalogWith } from "./catalog.ts";
import { controllers } from "./controller-catalog.ts";

/** The built-in nodes by type id, in the palette's order. */
export const catalog: Catalog<NodeDefinition> = new Map(
  [...catalogWith(controllers)].sort(
    ([, a], [, b]) => tabs.indexOf(a.tab) - tabs.indexOf(b.tab) || (a.name < b.name ? -1 : 1),
  ),
);

/** Adds the controllers to the options of `compile`, before a user's own nodes. */
export function withControllers<Options extends { readonly nodes?: readonly NodeDefinition[] }>(options: Options) {
  return { ...options, nodes: [...controllers, ...(options.nodes ?? [])] };
}

import { type Catalog, catalogOf } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import * as common from "./lists/common.ts";
import * as rare from "./lists/rare.ts";

/** The core's nodes by type id, followed by others. `full-catalog.ts` adds the controllers. */
export function catalogWith(nodes: readonly NodeDefinition[] = []): Catalog<NodeDefinition> {
  return catalogOf([...Object.values({ ...common, ...rare }).flat(), ...nodes]);
}

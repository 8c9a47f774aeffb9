import { type Catalog, catalogOf } from "../format/node-type.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import { common } from "./lists/common.ts";
import * as lock from "./lists/foot-lock.ts";
import * as rare from "./lists/rare.ts";

/** The core's nodes by type id, followed by others. `full-catalog.ts` adds the controllers. */
export function catalogWith(nodes: readonly NodeDefinition[] = []): Catalog<NodeDefinition> {
  // Bundlers differ in how they order a module's exports.
  const core = [...common, ...Object.values({ ...lock, ...rare })].flat().sort((a, b) => (a.type < b.type ? -1 : 1));
  return catalogOf([...core, ...nodes]);
}

import type { NodeDefinition } from "../graph/node/definition.ts";
import { groundLegs } from "./controllers/ground-legs.ts";
import * as listed from "./lists/controllers.ts";
import * as ragdoll from "./lists/ragdoll.ts";
import * as warps from "./lists/warps.ts";
import { motionMatching } from "./sources/motion-matching.ts";

/**
 * The Controllers and Physics tabs, External Pose, Motion Matching, Raycast, and the Rotation nodes that feed them.
 * `loadGraph` fetches them when a graph needs them.
 *
 * @example
 * const graph = compile(document, rig, { nodes: controllers });
 */
export const controllers: readonly NodeDefinition[] = Object.values({
  ...listed,
  ...warps,
  ...ragdoll,
  groundLegs,
  motionMatching,
}).sort((a, b) => (a.type < b.type ? -1 : 1));

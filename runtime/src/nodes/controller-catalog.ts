import type { NodeDefinition } from "../graph/node/definition.ts";
import { rotationLimit } from "./math/rotation-limit.ts";
import { rotationMath2 } from "./math/rotation-math2.ts";
import { rotationCompose, rotationDecompose } from "./math/rotation-parts.ts";
import { raycast } from "./misc/raycast.ts";
import { simulatedObject } from "./physics/simulated-object.ts";
import { accumTransform } from "./controllers/accum-transform.ts";
import { fabrik } from "./controllers/fabrik.ts";
import { footplantIk } from "./controllers/footplant-ik.ts";
import { getTransform } from "./controllers/get-transform.ts";
import { lookAt } from "./controllers/look-at.ts";
import { setTransform } from "./controllers/set-transform.ts";
import { transform } from "./controllers/transform.ts";
import { twoLinkIk } from "./controllers/two-link-ik.ts";

/**
 * The Controllers and Physics tabs, Raycast, and the Rotation nodes that feed them.
 * `loadGraph` fetches them when a graph needs them.
 *
 * @example
 * const graph = compile(document, rig, { nodes: controllers });
 */
export const controllers: readonly NodeDefinition[] = [
  accumTransform,
  fabrik,
  footplantIk,
  getTransform,
  lookAt,
  raycast,
  rotationCompose,
  rotationDecompose,
  rotationLimit,
  rotationMath2,
  setTransform,
  simulatedObject,
  transform,
  twoLinkIk,
];

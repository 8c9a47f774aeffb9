import { getKey } from "../json.ts";
import { bindingsOf } from "./bindings.ts";
import type { GraphNode, Model } from "../model.ts";
import { parameterNames, readParameter } from "../parameters.ts";
import { typeOf } from "../nodes/node-data.ts";

const isMatchingNode = (node: GraphNode | undefined): boolean =>
  node !== undefined && typeOf(node) === "motion-matching";

/** Whether the character is told where to go by directions in the world, which must then not turn with it. */
export function isSteered(model: Model): boolean {
  const isBoundVector = (name: string) =>
    readParameter(name, getKey(model.settings.parameters, name)).type === "vector3" &&
    bindingsOf(model, name).length > 0;
  return [...model.nodes.values()].some(isMatchingNode) || parameterNames(model).some(isBoundVector);
}

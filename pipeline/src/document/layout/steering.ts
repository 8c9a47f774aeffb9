import { getKey } from "../json.ts";
import { bindingsOf } from "./bindings.ts";
import type { Model } from "../model.ts";
import { parameterNames, readParameter } from "../parameters.ts";
import { isMatchingNode } from "../nodes/matching.ts";

/** Whether the character is told where to go by directions in the world, which must then not turn with it. */
export function isSteered(model: Model): boolean {
  const isBoundVector = (name: string) =>
    readParameter(name, getKey(model.settings.parameters, name)).type === "vector3" &&
    bindingsOf(model, name).length > 0;
  return [...model.nodes.values()].some(isMatchingNode) || parameterNames(model).some(isBoundVector);
}

import { isParameterInput } from "@animgraph/runtime/authoring";
import { withInnerKey } from "../json.ts";
import type { GraphNode } from "../model.ts";
import { storedInputs } from "./node-data.ts";
import { withData } from "./update-nodes.ts";

/** The inputs that read a parameter with no wire, as a state's do. */
export function parameterInputsOf(node: GraphNode): { port: string; parameter: string }[] {
  return Object.entries(storedInputs(node)).flatMap(([port, input]) =>
    isParameterInput(input) ? { port, parameter: input.parameter } : [],
  );
}

/** Makes the inputs that read one parameter read another, or with undefined leaves them unwired. */
export function withParameterReplaced(node: GraphNode, from: string, to: string | undefined): GraphNode {
  const input = to === undefined ? undefined : { parameter: to };
  const following = parameterInputsOf(node).filter(({ parameter }) => parameter === from);
  return withData(
    node,
    following.reduce((data, { port }) => withInnerKey(data, "inputs", port, input), node.data),
  );
}

import { catalog } from "@animgraph/runtime/authoring";
import { NODE_WIDTH } from "../../layout/node-shape.ts";
import { childrenOf, type Edit, type NodeId } from "../../model.ts";
import { freeName } from "../../names.ts";
import { typeOf } from "../../nodes/node-data.ts";
import type { Pin } from "../../nodes/wires.ts";
import { parameterNames } from "../../parameters.ts";
import { addNode } from "../nodes.ts";
import { addParameter } from "../parameters.ts";
import { setEntry } from "../settings.ts";
import { connect } from "./wires.ts";

const GAP = 48;

/** Makes a float parameter and wires it to an input. `spareId` is for a Parameters node, should the tree have none. */
export function wireNewParameter(
  to: Pin,
  range: { readonly default: number; readonly min: number; readonly max: number },
  spareId: NodeId,
): Edit {
  return (model) => {
    const container = model.nodes.get(to.node)?.parent;
    const definition = catalog.get("parameters");
    if (container === undefined || !definition) return model;
    const name = freeName(to.port, parameterNames(model));
    const declared = setEntry("parameters", name, { type: "float", ...range })(addParameter(name, "float")(model));
    const source = childrenOf(model, container).find((node) => typeOf(node) === definition.type);
    const { x, y } = model.positions.get(to.node) ?? { x: 0, y: 0 };
    const position = { x: x - NODE_WIDTH - GAP, y };
    const placed = source ? declared : addNode({ id: spareId, container, definition, position })(declared);
    return connect({ from: { node: source?.id ?? spareId, port: name }, to })(placed);
  };
}

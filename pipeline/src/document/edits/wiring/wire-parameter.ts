import { catalog } from "@animgraph/runtime/authoring";
import { childrenOf, type Edit, type GraphNode, type Model, type NodeId } from "../../model.ts";
import { freeName } from "../../names.ts";
import { typeOf } from "../../nodes/node-data.ts";
import { outputPort, type Pin, type Wire, wiringOf } from "../../nodes/wires.ts";
import { parameterNames } from "../../parameters.ts";
import { setAttribute } from "../nodes.ts";
import { addParameter } from "../parameters.ts";
import { setEntry } from "../settings.ts";
import { addSource } from "./add-source.ts";
import { connect } from "./wires.ts";

/** The nodes of a type in the tree that holds `target`, the nearest to it first. */
function nodesNear(model: Model, target: NodeId, type: string): GraphNode[] {
  const placeOf = (id: NodeId) => model.positions.get(id) ?? { x: 0, y: 0 };
  const { x, y } = placeOf(target);
  const distance = ({ id }: GraphNode) => Math.hypot(placeOf(id).x - x, placeOf(id).y - y);
  return childrenOf(model, model.nodes.get(target)?.parent ?? "")
    .filter((node) => typeOf(node) === type)
    .sort((a, b) => distance(a) - distance(b));
}

/** The wire that `wireParameter` makes: from the nearest Parameters node that shows the parameter, or else `spareId`. */
export function parameterWire(model: Model, name: string, to: Pin, spareId: NodeId): Wire {
  const source = nodesNear(model, to.node, "parameters").find(({ id }) => outputPort(model, { node: id, port: name }));
  return { from: { node: source?.id ?? spareId, port: name }, to };
}

/** Wires a parameter to an input. `spareId` is for a new Parameters node, should none in the tree show it. */
export function wireParameter(name: string, to: Pin, spareId: NodeId): Edit {
  return (model) => {
    const [wire, definition] = [parameterWire(model, name, to, spareId), catalog.get("parameters")];
    if (wire.from.node !== spareId || !definition) return connect(wire)(model);
    const added = addSource(definition, wire)(model);
    // Any others are masked, so the user wants them short.
    return nodesNear(model, to.node, "parameters").length > 0 ? setAttribute(spareId, "mask", [name])(added) : added;
  };
}

/** Wires a vector2 parameter to two float inputs of a node, through a Vector2 Decompose. One that it feeds is reused. */
export function wireVector2Parameter(name: string, x: Pin, y: Pin, spareId: NodeId): Edit {
  return (model) => {
    const definition = catalog.get("vector2-decompose");
    if (!definition) return model;
    const { entering } = wiringOf(model, model.nodes.get(x.node)?.parent ?? "");
    const sources = new Set(nodesNear(model, x.node, "parameters").map(({ id }) => id));
    const reused = nodesNear(model, x.node, definition.type).find(({ id }) =>
      entering.get(id)?.some(({ from }) => from.port === name && sources.has(from.node)),
    );
    const node = reused?.id ?? spareId;
    const [xWire, yWire] = [
      { from: { node, port: "x" }, to: x },
      { from: { node, port: "y" }, to: y },
    ];
    if (reused) return connect(yWire)(connect(xWire)(model));
    const split = connect(yWire)(addSource(definition, xWire)(model));
    return wireParameter(name, { node, port: "vector" }, `${spareId}-source`)(split);
  };
}

/** Makes a float parameter, and wires it as `wireParameter` does. */
export function wireNewParameter(
  to: Pin,
  range: { readonly default: number; readonly min: number; readonly max: number },
  spareId: NodeId,
): Edit {
  return (model) => {
    const name = freeName(to.port, parameterNames(model));
    const declared = setEntry("parameters", name, { type: "float", ...range })(addParameter(name, "float")(model));
    return wireParameter(name, to, spareId)(declared);
  };
}

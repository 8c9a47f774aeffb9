import { nodeWidth } from "../../layout/node-shape.ts";
import type { Edit, GraphNode, Model, NodeId } from "../../model.ts";
import { bestPort } from "../../nodes/fitting.ts";
import { wiredInputsOf } from "../../nodes/node-data.ts";
import { inputPort, outputPort, reachOf, type Wire, wireProblem, wiringOf } from "../../nodes/wires.ts";
import { moveNodes, removeNodes } from "../nodes.ts";
import { connect, disconnect } from "./wires.ts";

const GAP = 40;

/** The ports by which a node would sit in a wire. None if they do not fit, or if the node is an end of that wire. */
export function splicePorts(model: Model, node: GraphNode, { from, to }: Wire) {
  const [given, taken] = [outputPort(model, from), inputPort(model, to)];
  if (!given || !taken || node.id === from.node || node.id === to.node) return undefined;
  const [input, output] = [bestPort(model, node, "source", given.type), bestPort(model, node, "target", taken.type)];
  return input && output && { input: input.id, output: output.id };
}

/** Runs a wire through a node, and moves the nodes before and after it apart if it has no room. */
export function insertNode(id: NodeId, wire: Wire): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    const ports = node && splicePorts(model, node, wire);
    if (!ports) return model;
    const entering = { from: wire.from, to: { node: id, port: ports.input } };
    const leaving = { from: { node: id, port: ports.output }, to: wire.to };
    const fed = connect(entering)(disconnect([wire])(model));
    if (wireProblem(model, entering) || wireProblem(fed, leaving)) return model;
    return makeRoom(connect(leaving)(fed), id, wire);
  };
}

function makeRoom(model: Model, id: NodeId, { from, to }: Wire): Model {
  const spanOf = (each: NodeId) => {
    const [node, left = 0] = [model.nodes.get(each), model.positions.get(each)?.x];
    return { left, right: left + (node ? nodeWidth(node) : 0) };
  };
  const [before, middle, after] = [spanOf(from.node), spanOf(id), spanOf(to.node)];
  if (before.left >= after.left) return model;
  const shifted = (ids: Iterable<NodeId>, by: number) =>
    [...ids].flatMap((each) => {
      const at = model.positions.get(each);
      return at ? [[each, { x: at.x + by, y: at.y }] as const] : [];
    });
  return moveNodes([
    ...shifted(reachOf(model, from.node, "upstream"), Math.min(0, middle.left - GAP - before.right)),
    ...shifted(reachOf(model, to.node, "downstream"), Math.max(0, middle.right + GAP - after.left)),
  ])(model);
}

/** Removes nodes, and wires what each one fed to the first of its own sources that fits. */
export function dissolveNodes(ids: Iterable<NodeId>): Edit {
  return (model) => removeNodes(ids)([...ids].reduce(bypass, model));
}

function bypass(model: Model, id: NodeId): Model {
  const node = model.nodes.get(id);
  if (node?.parent === undefined) return model;
  const { entering, leaving } = wiringOf(model, node.parent);
  const sources = wiredInputsOf(model, node).flatMap((port) =>
    (entering.get(id) ?? []).filter(({ from, to }) => to.port === port && from.node !== id).map(({ from }) => from),
  );
  return (leaving.get(id) ?? []).reduce((result, wire) => {
    const from = sources.find((source) => !wireProblem(result, { from: source, to: wire.to }));
    return from ? connect({ from, to: wire.to })(disconnect([wire])(result)) : result;
  }, model);
}

import { setAttribute, setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { asList, getKey } from "@animgraph/pipeline/document/json.ts";
import { inlineAttributes } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode, Model } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, storedAttributes, storedInputs, typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { outputPort, type Pin, wiringOf } from "@animgraph/pipeline/document/nodes/wires.ts";
import { currentPlayer, currentSource, edit } from "../../../state/workspace.ts";

/** The value at the far end of an axis's wires, which the plot's cursor sets. */
export interface Driver {
  readonly parameter?: string;
  readonly read: () => number | undefined;
  readonly write: (value: number, gesture?: Gesture) => void;
}

const asNumber = (value: unknown) => (typeof value === "number" ? value : undefined);

function parameterDriver(name: string, isWhole: boolean): Driver {
  return {
    parameter: name,
    read: () => asNumber(currentSource().getParameter(name)),
    write(value) {
      if (currentSource().getParameter(name) !== undefined)
        currentPlayer().setParameter(name, isWhole ? Math.round(value) : value);
    },
  };
}

/** Drives one component of the vector that a Decompose node splits. */
function componentDriver(model: Model, decompose: GraphNode, component: string): Driver | undefined {
  const from = wiringOf(model, decompose.parent ?? "").entering.get(decompose.id)?.[0]?.from;
  const source = from && model.nodes.get(from.node);
  if (!from || !source || typeOf(source) !== "parameters") return undefined;
  const index = "xyzw".indexOf(component);
  const vector = () => asList(currentSource().getParameter(from.port)).map(Number);
  return {
    parameter: `${from.port}.${component}`,
    read: () => vector()[index],
    write(value) {
      if (index < vector().length) currentPlayer().setParameter(from.port, vector().with(index, value));
    },
  };
}

function constantDriver(model: Model, node: GraphNode): Driver | undefined {
  const [id, field] = inlineAttributes(model, node)[0] ?? [];
  if (id === undefined || field?.kind !== "number") return undefined;
  return {
    read: () => asNumber(getKey(storedAttributes(node), id)) ?? field.default,
    write: (value, gesture) => edit(setAttribute(node.id, id, value), gesture),
  };
}

/** Looks back through the nodes that hand a value on. Undefined if the value is worked out from something else. */
export function driverOf(model: Model, pin: Pin, passed: readonly GraphNode[] = []): Driver | undefined {
  const node = model.nodes.get(pin.node);
  if (node?.parent === undefined || passed.includes(node)) return undefined;
  const wire = wiringOf(model, node.parent).wires.find(({ to }) => to.node === pin.node && to.port === pin.port);
  const source = wire && model.nodes.get(wire.from.node);
  if (!wire || !source) {
    return {
      read: () => asNumber(getKey(storedInputs(node), pin.port)),
      write: (value, gesture) => edit(setInput(node.id, pin.port, value), gesture),
    };
  }
  const type = outputPort(model, wire.from)?.type;
  if (type !== "float" && type !== "int") return undefined;
  if (typeOf(source) === "parameters") return parameterDriver(wire.from.port, type === "int");
  if (/^vector\d-decompose$/.test(typeOf(source) ?? "")) return componentDriver(model, source, wire.from.port);
  const port = definitionOf(source)?.bypass;
  return port ? driverOf(model, { node: source.id, port }, [...passed, node]) : constantDriver(model, source);
}

import { moveNodes } from "@animgraph/pipeline/document/edits/nodes.ts";
import { insertNode, splicePorts } from "@animgraph/pipeline/document/edits/wiring/splice.ts";
import { connect } from "@animgraph/pipeline/document/edits/wiring/wires.ts";
import { NODE_WIDTH } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { Edit, NodeId, Point } from "@animgraph/pipeline/document/model.ts";
import { bestPort, blankNode, portOf, type SidedPin, wireBetween } from "@animgraph/pipeline/document/nodes/fitting.ts";
import { placementProblem } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { type Wire, wireKey } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { placeNode } from "../../../state/canvas-view.ts";
import { addableDefinitions, definitions } from "../../../state/node-types.ts";
import { currentModel, currentSelection } from "../../../state/workspace.ts";
import { centreOf, hitAt, wireElement } from "./hit.ts";
import { menuHome, type Offer, openMenu } from "./menu-store.ts";
import { placeAnd } from "./place.ts";

/** From the middle of a node's header, where it is placed, down to its first pins. */
const PIN_DROP = 36;

export function offerOf({ name, keywords = [], tab, help }: NodeDefinition, choose: () => void, hint?: string): Offer {
  return { name, keywords, tab, help, hint, choose };
}

/** Opens the add menu. The chosen node goes to that point of the screen, unless another is there. */
export function offerNodes(at: Point | undefined, withCommands = false): void {
  const spot = at && hitAt(at)?.kind !== "node" ? at : undefined;
  const [model, { container }] = [currentModel(), currentSelection()];
  const offers = definitions().map((definition) => ({
    ...offerOf(definition, () => placeNode(definition, spot)),
    problem: placementProblem(model, container, definition),
  }));
  openMenu({ kind: "add", at: at ?? menuHome(), title: "Add a node", offers, withCommands });
}

/** Offers the nodes that a wire from this pin can end on. */
export function offerNodesFor(pin: SidedPin, at: Point): void {
  const model = currentModel();
  const own = portOf(model, pin);
  if (!own) return;
  const offers = addableDefinitions().flatMap((definition) => {
    const port = bestPort(model, blankNode(definition), pin.side, own.type);
    if (!port) return [];
    const choose = () => placeAnd(definition, at, (node) => attach(pin, node, port.id));
    return offerOf(definition, choose, port.label);
  });
  const title = pin.side === "source" ? `Add a node that takes ${own.label}` : `Add a node that feeds ${own.label}`;
  openMenu({ kind: "add", at, title, offers });
}

/** Wires a new node, and moves it aside so that its pins are where the wire was let go. */
function attach(pin: SidedPin, node: NodeId, port: string): Edit {
  return (model) => {
    const { x, y } = model.positions.get(node) ?? { x: 0, y: 0 };
    const aside = { x: x + (pin.side === "source" ? NODE_WIDTH : -NODE_WIDTH) / 2, y: y - PIN_DROP };
    return connect(wireBetween(pin, { node, port }))(moveNodes([[node, aside]])(model));
  };
}

/** Offers the nodes that can sit in a wire. */
export function offerInsertions(wire: Wire): void {
  const model = currentModel();
  const element = wireElement(wireKey(wire));
  const middle = element ? centreOf(element) : undefined;
  const offers = addableDefinitions()
    .filter((definition) => splicePorts(model, blankNode(definition), wire))
    .map((definition) => offerOf(definition, () => placeAnd(definition, middle, (id) => insertNode(id, wire))));
  openMenu({ kind: "add", at: middle ?? menuHome(), title: "Insert a node", offers });
}

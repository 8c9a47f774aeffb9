import type { Rig } from "@animgraph/runtime";
import { catalog } from "@animgraph/runtime/authoring";
import { wireInto } from "../document/edits/clips/clip-uses.ts";
import { addNode, moveNodes, setInput } from "../document/edits/nodes.ts";
import { boxesIn } from "../document/layout/boxes.ts";
import { NODE_WIDTH } from "../document/layout/node-shape.ts";
import { isMachine } from "../document/machine/transitions.ts";
import { applyEdits, childrenOf, type Edit, type Model, type NodeId, newNodeId, ROOT_ID } from "../document/model.ts";
import { resultsOf, storedInputs, typeOf } from "../document/nodes/node-data.ts";
import { jointEdits, lockFeet } from "./joint-fixes.ts";
import { type QuickFix, quickFix } from "./quick-fix.ts";

const TYPE = "foot-lock";
const COLUMN = NODE_WIDTH + 72;

/** The node of the root tree that the lock feeds: its result, or else a Footplant IK on the way, which must come after. */
function consumerIn(model: Model): NodeId | undefined {
  let consumer = resultsOf(model, ROOT_ID)[0]?.id;
  const seen = new Set<NodeId>();
  for (let node = consumer; node !== undefined && !seen.has(node); ) {
    seen.add(node);
    if (typeOf(model.nodes.get(node)!) === "footplant-ik") consumer = node;
    node = wireInto(model, { node, port: "pose" })?.from.node;
  }
  return consumer;
}

function insertLock(id: NodeId, rig: Rig): Edit {
  return (model) => {
    const consumer = model.nodes.get(consumerIn(model) ?? "");
    if (!consumer || childrenOf(model, ROOT_ID).some((node) => typeOf(node) === TYPE)) return model;
    const boxes = boxesIn(model, ROOT_ID);
    const position = boxes.get(consumer.id)!;
    const added = applyEdits(model, [
      moveNodes(
        [...boxes].flatMap(([node, { x, y }]) =>
          model.nodes.has(node) && x >= position.x ? [[node, { x: x + COLUMN, y }] as const] : [],
        ),
      ),
      addNode({ id, container: ROOT_ID, definition: catalog.get(TYPE)!, position }),
    ]);
    return applyEdits(added, [
      setInput(id, "pose", storedInputs(consumer).pose),
      setInput(consumer.id, "pose", `${added.nodes.get(id)!.name}.pose`),
      ...jointEdits(id, TYPE, {}, rig),
    ]);
  };
}

/** For feet that slide in a fade: a Foot Lock after the whole graph, unless it has one or the body has no legs for it. */
export function addFootLock(model: Model, rig: Rig | undefined): QuickFix[] {
  const id = newNodeId();
  const types = childrenOf(model, ROOT_ID).map(typeOf);
  const isLocked = model.settings.footLock !== undefined || types.includes(TYPE);
  if (!rig || isLocked || jointEdits(id, TYPE, {}, rig).length === 0) return [];
  // A machine has no place for a node after it, and a tree around it would change its states' paths.
  return quickFix("Add a Foot Lock", isMachine(model.nodes.get(ROOT_ID)) ? lockFeet(rig) : insertLock(id, rig));
}

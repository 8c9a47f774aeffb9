import { attributesOf, type NodeAction } from "@animgraph/runtime/authoring";
import { getKey, type JsonObject, sameJson, withInnerKey } from "../../json.ts";
import type { Edit, GraphNode, Model, NodeId } from "../../model.ts";
import { definitionOf, storedAttributes, wiredInputsOf } from "../../nodes/node-data.ts";
import { withData, withNodes } from "../../nodes/update-nodes.ts";

/** Stores those of the changes that differ from the checked attributes, so that defaults stay left out. */
function withChanges(node: GraphNode, change: (attributes: JsonObject) => JsonObject | undefined): GraphNode {
  const definition = definitionOf(node);
  if (!definition) return node;
  const attributes = attributesOf(definition, storedAttributes(node));
  const data = Object.entries(change(attributes) ?? {})
    .filter(([id, value]) => !sameJson(value, getKey(attributes, id)))
    .reduce((all, [id, value]) => withInnerKey(all, "attributes", id, value), node.data);
  return withData(node, data);
}

/** Lets each node whose wired inputs an edit has changed fit its attributes to them. */
export function followRewiring(before: Model, after: Model): Model {
  if (before.nodes === after.nodes) return after;
  const changed = [...after.nodes.values()].flatMap((node) => {
    const old = before.nodes.get(node.id);
    if (!old || old === node || !definitionOf(node)?.onRewire) return [];
    const [was, is] = [wiredInputsOf(before, old), wiredInputsOf(after, node)];
    return sameJson(was, is) ? [] : withChanges(node, (values) => definitionOf(node)?.onRewire?.(values, was, is));
  });
  return withNodes(after, changed);
}

export function applyAction(id: NodeId, action: NodeAction): Edit {
  return (model) => {
    const node = model.nodes.get(id);
    if (!node) return model;
    return withNodes(model, [withChanges(node, (values) => action.apply(values, wiredInputsOf(model, node)))]);
  };
}

// Copied nodes travel as the text of a small graph file, so a whole graph's text can be pasted too.
import type { NodeDefinition } from "@animgraph/runtime";
import { parseDocument, writeDocument } from "@animgraph/runtime/authoring";
import { fromDocument, toDocument } from "../../convert.ts";
import { customNodesOf, type Model, type NodeId, ROOT_ID } from "../../model.ts";
import { placeUnplaced } from "../layout/arrange.ts";
import { fragmentOf } from "./fragment.ts";

export function writeFragment(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): string {
  return writeDocument(toDocument(fragmentOf(model, container, ids)), { nodes: customNodesOf(model) });
}

/** Gives the nodes new ids. Throws an `AnimGraphError` for text that is not a graph. */
export function readFragment(text: string, customNodes?: readonly NodeDefinition[]): Model {
  const model = placeUnplaced(fromDocument(parseDocument(new TextEncoder().encode(text)), customNodes));
  return fragmentOf(model, ROOT_ID, new Set(model.nodes.keys()));
}

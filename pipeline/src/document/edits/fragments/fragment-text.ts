// Copied nodes travel as the text of a small graph file, so a whole graph's text can be pasted too.
import { parseDocument } from "@animgraph/runtime/authoring";
import { writeDocument } from "../../../../../editor/src/document/catalog.ts";
import { fromDocument, toDocument } from "../../convert.ts";
import { placeUnplaced } from "../layout/arrange.ts";
import { fragmentOf } from "./fragment.ts";
import { type Model, type NodeId, ROOT_ID } from "../../model.ts";

export function writeFragment(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): string {
  return writeDocument(toDocument(fragmentOf(model, container, ids)));
}

/** Gives the nodes new ids. Throws an `AnimGraphError` for text that is not a graph. */
export function readFragment(text: string): Model {
  const model = placeUnplaced(fromDocument(parseDocument(new TextEncoder().encode(text))));
  return fragmentOf(model, ROOT_ID, new Set(model.nodes.keys()));
}

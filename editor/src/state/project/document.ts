import { fromDocument } from "@animgraph/pipeline/document/convert.ts";
import { placeUnplaced } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import { followRewiring } from "@animgraph/pipeline/document/edits/wiring/rewiring.ts";
import { type Gesture, type History, record, startHistory } from "@animgraph/pipeline/document/history.ts";
import type { Edit, Model } from "@animgraph/pipeline/document/model.ts";
import { pastLimit } from "@animgraph/pipeline/document/past-limit.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { createStore, type StoreApi } from "zustand/vanilla";
import { notify } from "../../ui/notices.ts";
import { customNodes } from "../page/catalog.ts";

export const UNTITLED = "untitled.animgraph.json";

export type DocumentStore = StoreApi<History & { readonly fileName: string }>;

export function emptyDocument(): GraphDocument {
  return {
    format: "animgraph",
    version: 1,
    root: { type: "blend-tree", nodes: { "Final Output": { type: "final-output" } } },
  };
}

/** A document as the editor holds it, with a place on the canvas for every node. */
export function modelOf(document: GraphDocument): Model {
  return placeUnplaced(fromDocument(document, customNodes));
}

export function createDocumentStore(document: GraphDocument, fileName: string): DocumentStore {
  return createStore(() => ({ ...startHistory(modelOf(document)), fileName }));
}

export function applyEdit(store: DocumentStore, change: Edit, gesture?: Gesture): void {
  const before = store.getState().model;
  const model = followRewiring(before, change(before));
  const problem = model.nodes === before.nodes ? undefined : pastLimit(model);
  if (problem) notify({ severity: "warning", title: "The graph was not changed", lines: [problem] });
  else store.setState((state) => record(state, model, gesture));
}

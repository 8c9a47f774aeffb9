import { fromDocument } from "@animgraph/pipeline/document/convert.ts";
import { placeUnplaced } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import type { History } from "@animgraph/pipeline/document/history.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import type { GraphDocument } from "@animgraph/runtime";
import type { StoreApi } from "zustand/vanilla";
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

import type { GraphDocument } from "@animgraph/runtime";
import { createStore } from "zustand/vanilla";
import { notify } from "../ui/popups/notices.ts";
import { fromDocument } from "@animgraph/pipeline/document/convert.ts";
import { placeUnplaced } from "@animgraph/pipeline/document/edits/layout/arrange.ts";
import { followRewiring } from "@animgraph/pipeline/document/edits/wiring/rewiring.ts";
import { type Gesture, type History, record, redo, startHistory, undo } from "@animgraph/pipeline/document/history.ts";
import type { Edit } from "@animgraph/pipeline/document/model.ts";
import { pastLimit } from "@animgraph/pipeline/document/past-limit.ts";
import { customNodes } from "./catalog.ts";

export const UNTITLED = "untitled.animgraph.json";

interface EditOptions {
  readonly gesture?: Gesture | undefined;
}

export interface DocumentState extends History {
  readonly fileName: string;

  /** Grows each time another document is opened. */
  readonly openCount: number;
  readonly edit: (change: Edit, options?: EditOptions) => void;
  readonly undo: () => void;
  readonly redo: () => void;
  readonly open: (document: GraphDocument, fileName: string) => void;
}

export function emptyDocument(): GraphDocument {
  return {
    format: "animgraph",
    version: 1,
    root: { type: "blend-tree", nodes: { "Final Output": { type: "final-output" } } },
  };
}

function opened(document: GraphDocument, fileName: string) {
  const model = placeUnplaced(fromDocument(document, customNodes));
  return { ...startHistory(model), fileName };
}

export const documentStore = createStore<DocumentState>()((set, get) => ({
  ...opened(emptyDocument(), UNTITLED),
  openCount: 0,
  edit(change, options) {
    const before = get().model;
    const model = followRewiring(before, change(before));
    const problem = model.nodes === before.nodes ? undefined : pastLimit(model);
    if (problem) notify({ severity: "warning", title: "The graph was not changed", lines: [problem] });
    else set((state) => record(state, model, options?.gesture));
  },
  undo: () => set(undo),
  redo: () => set(redo),
  open: (document, fileName) => set((state) => ({ ...opened(document, fileName), openCount: state.openCount + 1 })),
}));

/** Applies an edit to the open document. */
export function edit(change: Edit, gesture?: Gesture): void {
  documentStore.getState().edit(change, { gesture });
}

import { createStore } from "zustand/vanilla";
import type { NodeId } from "@animgraph/pipeline/document/model.ts";

/** The node whose header shows a field for its name, or the note whose text is being typed. */
export const renameStore = createStore<{ readonly renaming: NodeId | undefined }>(() => ({ renaming: undefined }));

export function startRenamingNode(id: NodeId): void {
  renameStore.setState({ renaming: id });
}

export function stopRenaming(): void {
  renameStore.setState({ renaming: undefined });
}

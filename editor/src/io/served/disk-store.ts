import { createStore } from "zustand/vanilla";
import type { ServedGraph } from "../../state/project/files.ts";
import { currentModel, currentProject, perProject } from "../../state/workspace.ts";
import { type NoticeAction, notify } from "../../ui/notices.ts";
import { downloadGraph } from "../export/download-project.ts";
import { createQueue } from "../reading/queue.ts";
import { saveStateStore } from "../storage/save-state.ts";
import { session } from "./session.ts";

/** How the open project stands with the disk. Whether its graph is edited shows in `modelInFile`. */
interface DiskState {
  readonly saving?: "under way" | "failed" | undefined;
  /** Whether it holds files, such as a dropped character, that the disk does not. */
  readonly hasUnsavedFiles: boolean;
  /** The disk has something newer that the editor has not taken, or a graph that it cannot read. */
  readonly ahead?: "changed" | "broken" | undefined;
}

export const diskStore = perProject(() => createStore<DiskState>(() => ({ hasUnsavedFiles: false })));

export const serverStore = createStore(() => ({ hasStopped: false }));

/** Undefined while a project other than the served one is open. */
export function servedGraph({ served } = currentProject().files.getState()): ServedGraph | undefined {
  return served?.graph === session?.graph ? served : undefined;
}

export function isGraphEdited(): boolean {
  return currentModel() !== saveStateStore().getState().modelInFile;
}

/** Reads and writes wait for each other, or a save of ours would pass for another program's change. */
export const inOrder = createQueue();

export const downloadAction: NoticeAction = {
  label: "Download the graph",
  run: () => downloadGraph(currentProject().toData()),
};

export function reportStopped(): void {
  serverStore.setState({ hasStopped: true });
  const isKept = saveStateStore().getState().storage !== "failed";
  const restart = `Run animgraph edit again on port ${location.port}, and open its new address to get them back.`;
  notify({
    severity: "error",
    title: "animgraph edit has stopped",
    lines: [
      "This page can no longer read or write your files.",
      isKept ? `Unsaved edits are kept in this browser. ${restart}` : "Download the graph before you close it.",
    ],
    action: downloadAction,
    outlivesGraph: true,
  });
}

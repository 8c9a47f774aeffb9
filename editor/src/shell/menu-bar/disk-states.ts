import { Check, CircleAlert, CircleDot, Ellipsis, FilePlus, RefreshCw, Unplug } from "lucide-react";
import { useStore } from "zustand";
import { diskStore, reportStopped, servedGraph, serverStore } from "../../io/served/disk-store.ts";
import { followDisk, forgetWhatWasTold } from "../../io/served/follow-disk.ts";
import { saveServed } from "../../io/served/save-served.ts";
import { saveStateStore } from "../../io/storage/save-state.ts";
import { useDocument, useFiles, useModel, useProject, useProjectStore } from "../../state/workspace.ts";

function tellAgain() {
  forgetWhatWasTold();
  void followDisk();
}

/** What the menu bar can say of a served graph, and what a click on that does, if not show the recent projects. */
export const DISK_STATES = {
  stopped: {
    icon: Unplug,
    label: "Server stopped",
    help: "Nothing can be written to disk. Click for what to do.",
    run: reportStopped,
  },
  pending: { icon: Ellipsis, label: "Saving…", help: "The graph is being written to disk." },
  broken: {
    icon: CircleAlert,
    label: "Broken on disk",
    help: "The file cannot be opened. Click for why.",
    run: tellAgain,
  },
  changed: {
    icon: RefreshCw,
    label: "Changed on disk",
    help: "The disk has something newer. Click to reload it.",
    run: tellAgain,
  },
  failed: { icon: CircleAlert, label: "Not saved", help: "The last save failed. Click to try again.", run: saveServed },
  absent: { icon: FilePlus, label: "Not on disk", help: "There is no such file. Click to save it.", run: saveServed },
  unsaved: {
    icon: CircleDot,
    label: "Unsaved edits",
    help: "The disk does not have them yet. Click to save.",
    run: saveServed,
  },
  inFile: { icon: Check, label: "Saved to file", help: "The file on disk holds the graph as it is now." },
};

/** Undefined unless the open graph is one that `animgraph edit` serves. */
export function useDiskState(): keyof typeof DISK_STATES | undefined {
  const { hasStopped } = useStore(serverStore);
  const { saving, ahead, hasUnsavedFiles } = useStore(diskStore(useProject()));
  const served = useFiles(servedGraph);
  const modelInFile = useProjectStore(saveStateStore, (state) => state.modelInFile);
  const isEdited = useModel((model) => model !== modelInFile);
  const isOnDisk = useDocument(({ fileName }) => Boolean(served?.versions.get(fileName)));
  if (!served) return undefined;
  if (hasStopped) return "stopped";
  if (saving === "under way") return "pending";
  if (ahead) return ahead;
  if (isOnDisk && !isEdited && !hasUnsavedFiles) return "inFile";
  if (saving === "failed") return "failed";
  return isOnDisk ? "unsaved" : "absent";
}

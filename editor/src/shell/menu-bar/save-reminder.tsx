import { HardDriveDownload } from "lucide-react";
import { useStore } from "zustand";
import { save } from "../../io/disk/save.ts";
import { diskCopyStore } from "../../io/export/disk-copy.ts";
import { exportZip } from "../../io/export/export.ts";
import { servedGraph } from "../../io/served/disk-store.ts";
import { evictionStore } from "../../io/storage/persistence.ts";
import { ask } from "../../state/page/dialogs.ts";
import { useFiles, useModel, useProjectStore } from "../../state/workspace.ts";
import { Tooltip } from "../../ui/controls/tooltip.tsx";

function offerToSave() {
  ask({
    title: "Keep a copy on disk",
    description:
      "Your latest edits are in this browser only, and it has not agreed to keep them. Safari deletes a site's data " +
      "after seven days without a visit, and other browsers do when the disk is nearly full.",
    cancel: "Later",
    answers: [
      { label: "Save the Graph", run: save },
      { label: "Export Zip with Assets", run: exportZip },
    ],
  });
}

/** Shows while there are edits that only the browser has, and may delete. It never interrupts. */
export function SaveReminder() {
  const { mayEvict } = useStore(evictionStore);
  const copied = useProjectStore(diskCopyStore, (state) => state.model);
  const isOnDisk = useModel((model) => model === copied);
  // The state of a served graph already says what the disk lacks.
  const isServed = useFiles(servedGraph) !== undefined;
  if (!mayEvict || isOnDisk || isServed) return null;
  return (
    <Tooltip content="This browser may delete what it stores. Keep a copy of your edits.">
      <button type="button" className="save-reminder" onClick={offerToSave}>
        <HardDriveDownload size={12} aria-hidden />
        Save to disk
      </button>
    </Tooltip>
  );
}

import { graphFileName, graphNameProblem } from "@animgraph/pipeline/files/graph-name.ts";
import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { Check, CircleAlert, Ellipsis, Minus } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { saveStateStore } from "../../io/storage/save-state.ts";
import { showDialog } from "../../state/page/dialogs.ts";
import { currentFiles, currentProject, useDocument, useFiles, useModel, useProject } from "../../state/workspace.ts";
import { Tooltip } from "../../ui/controls/tooltip.tsx";
import { RenameField } from "../../widgets/uses/rename-field.tsx";
import { DISK_STATES, useDiskState } from "./disk-states.ts";

const STATES = {
  untouched: { icon: Minus, label: "No changes", help: "Edits are saved in this browser as you make them." },
  pending: { icon: Ellipsis, label: "Saving…", help: "The latest edit is being saved in this browser." },
  stored: { icon: Check, label: "Saved in browser", help: "Safe in this browser. File, Save writes it to disk." },
  inFile: { icon: Check, label: "Saved to file", help: "The file on disk holds the graph as it is now." },
  failed: {
    icon: CircleAlert,
    label: "Not saved",
    help: "The browser's storage is full or refused. Export your work.",
  },
};

/** The open file's name, and whether the work is saved. */
export function FileState() {
  const fileName = useDocument((state) => state.fileName);
  const project = useProject();
  const { storage, modelInFile, id } = useStore(saveStateStore(project));
  const isInFile = useModel((model) => model === modelInFile);
  const diskState = useDiskState();
  const browserState = isInFile ? "inFile" : storage;
  const state = diskState ?? browserState;
  const shown = diskState ? DISK_STATES[diskState] : STATES[browserState];
  const { icon: Icon, label, help, run } = { run: () => showDialog("recent"), ...shown };
  return (
    <div className="open-file" data-opening={project.id} data-stored-as={id}>
      <title>{`${fileName} – AnimGraph`}</title>
      <FileName />
      <span className="save-state-slot">
        <Tooltip content={help}>
          <button type="button" className="save-state" data-state-of-work={state} onClick={run}>
            <Icon size={12} aria-hidden />
            {label}
          </button>
        </Tooltip>
      </span>
    </div>
  );
}

/** The open graph's name. A click renames it, unless it is the name of a file on disk. */
function FileName() {
  const fileName = useDocument((state) => state.fileName);
  const isOnDisk = useFiles(({ disk, served }) => disk !== undefined || served !== undefined);
  const [renaming, setRenaming] = useState(false);
  if (isOnDisk) return <span className="truncate">{fileName}</span>;
  if (renaming) {
    return (
      <RenameField
        label="Graph name"
        value={stemOf(fileName)}
        problemWith={(typed) => graphNameProblem(typed, currentFiles().keys())}
        onCommit={(typed) => currentProject().document.setState({ fileName: graphFileName(typed) })}
        onDone={() => setRenaming(false)}
      />
    );
  }
  return (
    <Tooltip content="Rename the graph">
      <button
        type="button"
        className="file-name truncate"
        data-name={stemOf(fileName)}
        onClick={() => setRenaming(true)}
      >
        {fileName}
      </button>
    </Tooltip>
  );
}

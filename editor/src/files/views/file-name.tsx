import { useState } from "react";
import { useStore } from "zustand";
import { documentStore } from "../../document/store.ts";
import { Tooltip } from "../../ui/popups/tooltip.tsx";
import { RenameField } from "../../uses/rename-field.tsx";
import { graphFileName, graphNameProblem } from "@animgraph/pipeline/files/graph-name.ts";
import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { projectStore } from "../project.ts";

/** The open graph's name. A click renames it, unless it is the name of a file on disk. */
export function FileName() {
  const fileName = useStore(documentStore, (state) => state.fileName);
  const isOnDisk = useStore(projectStore, ({ disk, link }) => disk !== undefined || link !== undefined);
  const [renaming, setRenaming] = useState(false);
  if (isOnDisk) return <span className="truncate">{fileName}</span>;
  if (renaming) {
    return (
      <RenameField
        label="Graph name"
        value={stemOf(fileName)}
        problemWith={(typed) => graphNameProblem(typed, projectStore.getState().files.keys())}
        onCommit={(typed) => documentStore.setState({ fileName: graphFileName(typed) })}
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

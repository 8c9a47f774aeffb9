import { graphFileName, graphNameProblem } from "@animgraph/pipeline/files/graph-name.ts";
import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { useState } from "react";
import { currentFiles, currentProject, useDocument, useFiles } from "../../state/workspace.ts";
import { Tooltip } from "../../ui/controls/tooltip.tsx";
import { RenameField } from "../../widgets/uses/rename-field.tsx";

/** The open graph's name. A click renames it, unless it is the name of a file on disk. */
export function FileName() {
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

import { isBuiltIn, type NeededFile, neededFiles } from "@animgraph/pipeline/project/needed-files.ts";
import { snippetName } from "@animgraph/pipeline/project/project-zip.ts";
import { Download, FileImage, Film, type LucideIcon, PersonStanding, Workflow } from "lucide-react";
import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { exportJson, exportZip } from "../../io/export/export.ts";
import { closeDialog, showDialog } from "../../state/page/dialogs.ts";
import { useProject } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import { DialogActions } from "../../ui/popups/dialog.tsx";

const ROLES = {
  character: { icon: PersonStanding, detail: "Character" },
  clips: { icon: Film, detail: "Clips" },
  graph: { icon: Workflow, detail: "Referenced graph" },
  resource: { icon: FileImage, detail: "Buffer or texture" },
};

function describe(file: NeededFile): RowProps {
  const row = { ...ROLES[file.role], path: file.path };
  if (isBuiltIn(file)) return { ...row, detail: `${row.detail}, built in` };
  return file.bytes ? row : { ...row, detail: "Missing: drop it on the page", isMissing: true };
}

const closingThen = (run: () => void) => () => {
  closeDialog();
  run();
};

/** The files that a game needs to play the open graph, and the ways to download them. */
export function ExportFiles() {
  const project = useProject();
  // A missing file may be dropped while this shows.
  useStore(project.files);
  const { fileName } = useStore(project.document);
  const zipButton = useRef<HTMLButtonElement>(null);
  // After the dialog has noted where the focus came from, which `autoFocus` would precede.
  useEffect(() => queueMicrotask(() => zipButton.current?.focus()), []);
  return (
    <>
      <ul className="export-files" aria-label="Files">
        <Row icon={Workflow} path={fileName} detail="Graph" />
        {neededFiles(project.toData()).map((file) => (
          <Row key={file.path} {...describe(file)} />
        ))}
      </ul>
      <p className="export-note">
        The zip also has <code>{snippetName(fileName)}</code>, a script that loads them. Export JSON gives the graph
        alone, for a game that has the other files already. Export for a Game packs them into a smaller download.
      </p>
      <DialogActions>
        <Button onClick={() => showDialog("gameExport")}>Export for a Game…</Button>
        <Button onClick={closingThen(exportJson)}>Export JSON</Button>
        <Button ref={zipButton} variant="primary" icon={Download} onClick={closingThen(exportZip)}>
          Export Zip
        </Button>
      </DialogActions>
    </>
  );
}

interface RowProps {
  readonly icon: LucideIcon;
  readonly path: string;
  readonly detail: string;
  readonly isMissing?: boolean;
}

function Row({ icon: Icon, path, detail, isMissing }: RowProps) {
  return (
    <li data-missing={isMissing}>
      <Icon size={14} aria-hidden />
      <strong className="truncate" title={path}>
        {path}
      </strong>
      <span>{detail}</span>
    </li>
  );
}

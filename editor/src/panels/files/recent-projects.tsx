import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { isModelFileName } from "@animgraph/pipeline/files/model-file.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { Download, FileWarning, Trash2, Workflow } from "lucide-react";
import { useEffect, useState } from "react";
import { deleteProject } from "../../io/storage/autosave.ts";
import { downloadRecent, listRecent, openRecent, type RecentProject } from "../../io/storage/recent.ts";
import { saveStateStore } from "../../io/storage/save-state.ts";
import { ask, closeDialog } from "../../state/page/dialogs.ts";
import { useProjectStore } from "../../state/workspace.ts";
import { IconButton } from "../../ui/controls/button.tsx";

const FAULTS = { damaged: "Damaged", newer: "From a newer version" };
const timeFormat = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export function RecentProjects() {
  const [projects, setProjects] = useState<readonly RecentProject[]>();
  const [error, setError] = useState<unknown>();
  useEffect(() => void listRecent().then(setProjects, setError), []);

  function askToDelete({ id, fileName }: RecentProject) {
    ask({
      title: `Delete ${fileName}?`,
      description: "This removes it from the browser, and cannot be undone. Files on your disk stay as they are.",
      answers: [{ label: "Delete", run: () => void deleteProject(id).then(listRecent).then(setProjects, setError) }],
    });
  }

  if (error) return <p className="recent-empty">The browser's storage cannot be used. {describeError(error)}</p>;
  if (projects?.length === 0) return <p className="recent-empty">Edit a graph or open a file, and it appears here.</p>;
  return (
    <ul className="recent-list" aria-busy={!projects}>
      {projects?.map((project) => (
        <Row
          key={project.id}
          project={project}
          onDownload={() => void downloadRecent(project.id).catch(setError)}
          onDelete={() => askToDelete(project)}
        />
      ))}
    </ul>
  );
}

interface RowProps {
  readonly project: RecentProject;
  readonly onDownload: () => void;
  readonly onDelete: () => void;
}

function Row({ project, onDownload, onDelete }: RowProps) {
  const { id, fileName, savedAt, paths, fault } = project;
  const isOpen = useProjectStore(saveStateStore, (state) => state.id === id);
  const Icon = fault ? FileWarning : Workflow;
  const details = [savedAt > 0 && timeFormat.format(savedAt), ...paths.filter(isModelFileName).map(baseName)];

  function open() {
    closeDialog();
    if (!isOpen) void openRecent(project);
  }

  return (
    <li className="recent-row" data-fault={fault?.kind}>
      <button type="button" className="recent-open" onClick={open}>
        <Icon size={16} aria-hidden />
        <span className="recent-text">
          <strong className="truncate">{fileName}</strong>
          <span className="truncate">{details.filter(Boolean).join(" · ")}</span>
        </span>
        {(fault || isOpen) && <span className="recent-badge">{fault ? FAULTS[fault.kind] : "Open now"}</span>}
      </button>
      <IconButton icon={Download} label="Download" onClick={onDownload} />
      <IconButton icon={Trash2} label="Delete" disabled={isOpen} onClick={onDelete} />
    </li>
  );
}

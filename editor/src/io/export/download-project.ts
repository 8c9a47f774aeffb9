import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { zipProject } from "@animgraph/pipeline/project/project-zip.ts";
import { customNodes, writeDocument } from "../../state/page/catalog.ts";
import { loadMannequin } from "../../state/page/characters.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { notify } from "../../ui/notices.ts";
import { download } from "./download.ts";

export function downloadGraph({ fileName, document }: ProjectData): void {
  download(fileName, new Blob([writeDocument(document)], { type: "application/json" }));
}

/** Downloads the project as a zip. If that cannot be made, says so, offers the graph alone and returns false. */
export async function downloadProject(project: ProjectData): Promise<boolean> {
  const name = `${stemOf(project.fileName)}.zip`;
  try {
    download(name, await zipProject(project, { nodes: customNodes, loadMannequin }));
    return true;
  } catch (error) {
    const action = { label: "Export the graph alone", run: () => downloadGraph(project) };
    notify({ severity: "error", title: `Could not make ${name}`, lines: describeError(error), action });
    return false;
  }
}

import { loadMannequin } from "../../character/built-in.ts";
import { customNodes, writeDocument } from "../../document/catalog.ts";
import { notify } from "../../ui/popups/notices.ts";
import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import { download } from "./download.ts";
import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import type { Project } from "../project.ts";
import { zipProject } from "@animgraph/pipeline/project/project-zip.ts";

export function downloadGraph({ fileName, document }: Project): void {
  download(fileName, new Blob([writeDocument(document)], { type: "application/json" }));
}

/** Downloads the project as a zip. If that cannot be made, says so and offers the graph alone. */
export async function downloadProject(project: Project): Promise<void> {
  const name = `${stemOf(project.fileName)}.zip`;
  try {
    download(name, await zipProject(project, { nodes: customNodes, loadMannequin }));
  } catch (error) {
    const action = { label: "Export the graph alone", run: () => downloadGraph(project) };
    notify({ severity: "error", title: `Could not make ${name}`, lines: describeError(error), action });
  }
}

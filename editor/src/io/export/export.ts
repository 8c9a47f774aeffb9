import { stemOf } from "@animgraph/pipeline/files/paths.ts";
import { neededFiles } from "@animgraph/pipeline/project/needed-files.ts";
import { describeDiagnostic } from "@animgraph/runtime";
import { writeDeclarations } from "@animgraph/runtime/authoring";
import { ask } from "../../state/page/dialogs.ts";
import { compileDocument } from "../../state/player/compile-document.ts";
import { currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { noteDiskCopy } from "./disk-copy.ts";
import { downloadGraph, downloadProject } from "./download-project.ts";
import { download } from "./download.ts";
import { describeGraphErrors, describeMissingFiles } from "./export-problems.ts";

const MOST_FILES_NAMED = 4;

export function exportJson(): void {
  warnFirst([], () => {
    const data = currentProject().toData();
    downloadGraph(data);
    noteDiskCopy(currentProject());
    const paths = neededFiles(data).map(({ path }) => path);
    if (paths.length > MOST_FILES_NAMED) paths.splice(MOST_FILES_NAMED, Infinity, "more");
    const lines = [
      `To play, it also needs ${new Intl.ListFormat("en").format(paths)}.`,
      "Export… gives it all as a zip.",
    ];
    notify({ severity: "info", title: "Exported the graph alone", lines });
  });
}

export function exportZip(): void {
  warnFirst(describeMissingFiles(currentProject()), () => {
    const project = currentProject();
    const { model } = project;
    void downloadProject(project.toData()).then((isDone) => isDone && noteDiskCopy(project, model));
  });
}

export function exportTypes(): void {
  const { fileName, document } = currentProject().toData();
  const rig = currentProject().character.rig;
  const title = "Could not export the types";
  if (!rig) {
    notify({ severity: "error", title, lines: ["Events are read from the character's clips. Drop it on the page."] });
    return;
  }
  const { graph, diagnostics } = compileDocument(document, rig, currentProject().findSources);
  // What does not compile would be missing from the types.
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) notify({ severity: "error", title, lines: errors.map(describeDiagnostic) });
  else download(`${stemOf(fileName)}.animgraph.d.ts`, new Blob([writeDeclarations(graph)], { type: "text/plain" }));
  graph.dispose();
}

function warnFirst(otherErrors: readonly string[], run: () => void) {
  const items = [...otherErrors, ...describeGraphErrors(currentProject())];
  if (items.length === 0) return run();
  ask({
    title: `This graph has ${items.length === 1 ? "an error" : `${items.length} errors`}`,
    description: "The exported file opens here again as it is, but a game will refuse it until this is fixed.",
    items,
    answers: [{ label: "Export anyway", run }],
  });
}

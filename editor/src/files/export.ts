import { describeDiagnostic } from "@animgraph/runtime";
import { playerStore } from "../player/index.ts";
import { ask } from "./dialog-store.ts";
import { downloadGraph, downloadProject } from "./download-project.ts";
import { currentProject } from "./project.ts";
import { missingFiles } from "./project-zip.ts";

export function exportJson(): void {
  warnFirst([], () => downloadGraph(currentProject()));
}

export function exportZip(): void {
  const missing = missingFiles(currentProject()).map((path) => `${path} is not in the project. Drop it on the page.`);
  warnFirst(missing, () => void downloadProject(currentProject()));
}

function warnFirst(otherErrors: readonly string[], run: () => void) {
  const errors = playerStore.getState().diagnostics.filter(({ severity }) => severity === "error");
  const items = [...otherErrors, ...errors.map(describeDiagnostic)];
  if (items.length === 0) return run();
  ask({
    title: `This graph has ${items.length === 1 ? "an error" : `${items.length} errors`}`,
    description: "The exported file opens here again as it is, but a game will refuse it until this is mended.",
    items,
    answers: [{ label: "Export anyway", run }],
  });
}

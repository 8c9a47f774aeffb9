import { missingFiles } from "@animgraph/pipeline/project/needed-files.ts";
import { describeDiagnostic } from "@animgraph/runtime";
import type { Project } from "../../state/project/project.ts";

export function describeMissingFiles(project: Project): string[] {
  return missingFiles(project.toData()).map((path) => `${path} is not in the project. Drop it on the page.`);
}

export function describeGraphErrors({ player }: Project): string[] {
  return player.checked
    .getState()
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(describeDiagnostic);
}

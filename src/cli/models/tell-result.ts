import type { FileRigs } from "@animgraph/pipeline/clips/clip-data.ts";
import type { Report } from "@animgraph/pipeline/files/report.ts";
import type { GraphDocument, Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { listDiagnostics, printable } from "../failure.ts";

/** Prints what was guessed, and then what is still wrong with the character and its clips. */
export function tellResult(path: string, document: GraphDocument, rig: Rig, files: FileRigs, report?: Report): void {
  const lines = report ? [`${report.title}.`, ...report.lines] : [];
  console.log([...lines, `Wrote ${path}.`].map(printable).join("\n"));
  // The nodes are left out: they may need references and custom nodes, and these commands do not change them.
  const root = {
    type: "blend-tree",
    nodes: { pose: { type: "bind-pose" }, out: { type: "final-output", inputs: { pose: "pose.pose" } } },
  };
  const { graph, diagnostics } = compileTolerant({ ...document, root }, rig, { files });
  graph.dispose();
  // Only the new files have been read.
  const warnings = diagnostics
    .filter(({ code }) => code !== "missing-file")
    .map((each) => ({ ...each, severity: "warning" as const }));
  if (warnings.length > 0) console.error(listDiagnostics(path, warnings));
}

import { type Diagnostic, describeDiagnostic, quote } from "../../format/diagnostics.ts";
import type { Compilation } from "../compile/compilation.ts";
import type { Finding } from "../compile/pose-record.ts";

/** A problem of a referenced graph is reported at the Reference node. */
function inOutermost({ compilation, ...finding }: Finding): Diagnostic {
  let warning: Diagnostic = { severity: "warning", ...finding };
  for (let inner: Compilation | undefined = compilation; inner?.reference; inner = inner.host) {
    const message = `In ${quote(inner.file)}, ${describeDiagnostic(warning)}`;
    warning = { ...warning, path: [...inner.reference.place, "attributes", "animGraph"], message };
  }
  return warning;
}

/** A check that `loadGraph` fetches only for a graph that it can concern. */
export type Review = (compilation: Compilation) => Finding[];

/** Gives the warnings that need the whole graph, once that is compiled. */
export function reviewPoses(compilation: Compilation, reviews: readonly Review[]): void {
  for (const finding of reviews.flatMap((review) => review(compilation))) {
    compilation.report.diagnostics.push(inOutermost(finding));
  }
}

// Checks and compiles with the warnings that `compile` has no way to hand back, and so need not bundle.
import type { Catalog } from "../format/node-type.ts";
import { AnimGraphError, type Diagnostic } from "../format/diagnostics.ts";
import { warnOfDeadEnds } from "../format/check/dead-ends.ts";
import { checkDocument } from "../format/check/check-document.ts";
import { type Compiled, compileGraph, type Given } from "./compile-graph.ts";
import { type Review, reviewPoses } from "./review/review-poses.ts";
import { Report } from "../format/report.ts";

/** The problems that show without a character: all but those of clips, joints and morphs. */
export function checkReviewed(document: unknown, catalog: Catalog): readonly Diagnostic[] {
  const report = new Report(warnOfDeadEnds);
  try {
    checkDocument(document, catalog, report);
    return report.diagnostics;
  } catch (error) {
    if (error instanceof AnimGraphError) return error.diagnostics;
    throw error;
  }
}

export function compileReviewed(document: unknown, given: Given, reviews: readonly Review[]): Compiled {
  const review: Given["reviewPoses"] = (compilation) => reviewPoses(compilation, reviews);
  return compileGraph(document, { ...given, reviewPoses: review }, new Report(warnOfDeadEnds));
}

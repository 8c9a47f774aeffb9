import { checkDocument } from "../format/check/check-document.ts";
import { warnOfDeadEnds } from "../format/check/dead-ends.ts";
import { AnimGraphError, type Diagnostic, isError } from "../format/diagnostics.ts";
import { FORMAT_VERSION } from "../format/document.ts";
import { Report } from "../format/report.ts";
import { compileGraph, type Given } from "../graph/compile-graph.ts";
import { reviewPoses } from "../graph/review/review-poses.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import type { Graph } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { catalogWith } from "../nodes/catalog.ts";
import type { Rig } from "../rig/rig.ts";

export interface CompileOptions {
  /** More kinds of node: your own, made with `defineNode`, and the `controllers` if the document has any. */
  readonly nodes?: readonly NodeDefinition[];
}

export interface Compiled {
  graph: Graph;
  diagnostics: readonly Diagnostic[];
}

const emptyDocument = { format: "animgraph", version: FORMAT_VERSION, root: { type: "blend-tree" } };

/** The problems that show without a character: all but those of clips, joints and morphs. */
export function checkStructure(document: unknown, { nodes }: CompileOptions = {}): readonly Diagnostic[] {
  const report = new Report(warnOfDeadEnds);
  try {
    checkDocument(document, catalogWith(nodes), report);
    return report.diagnostics;
  } catch (error) {
    if (error instanceof AnimGraphError) return error.diagnostics;
    throw error;
  }
}

function compileFrom(document: unknown, given: Given, report: Report): Compiled {
  try {
    return { graph: compileGraph(document, given, report), diagnostics: report.diagnostics };
  } catch (error) {
    if (!(error instanceof AnimGraphError)) throw error;
    return { graph: compileGraph(emptyDocument, given, new Report()), diagnostics: error.diagnostics };
  }
}

export function unlessFaulty<Names extends GraphNames>({ graph, diagnostics }: Compiled): Graph<Names> {
  if (!diagnostics.some(isError)) return graph as Graph<Names>;
  graph.dispose();
  throw new AnimGraphError(diagnostics);
}

/** Compiles whatever can be played, with the warnings that `compile` has no way to hand back. */
export function compileReviewed(
  document: unknown,
  given: Pick<Given, "rig" | "links" | "instrument">,
  nodes: CompileOptions["nodes"],
): Compiled {
  return compileFrom(document, { ...given, catalog: catalogWith(nodes), reviewPoses }, new Report(warnOfDeadEnds));
}

/**
 * Compiles a parsed `*.animgraph.json` against a character's rig. The graph must name no other clip file or graph;
 * `@animgraph/runtime/load` is for those that do.
 * If the document has errors, it throws an `AnimGraphError` that carries all of its diagnostics.
 * `Names` comes from `animgraph types`, and is taken on trust.
 */
export function compile<Names extends GraphNames = GraphNames>(
  document: unknown,
  rig: Rig,
  { nodes }: CompileOptions = {},
): Graph<Names> {
  return unlessFaulty(compileFrom(document, { rig, catalog: catalogWith(nodes) }, new Report()));
}

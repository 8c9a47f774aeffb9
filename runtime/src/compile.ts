import { checkDocument } from "./format/check/check-document.ts";
import { warnOfDeadEnds } from "./format/check/dead-ends.ts";
import { AnimGraphError, type Diagnostic, isError } from "./format/diagnostics.ts";
import { FORMAT_VERSION } from "./format/document.ts";
import { Report } from "./format/report.ts";
import type { Instrument } from "./graph/compile/compilation.ts";
import { compileGraph, type Given } from "./graph/compile/compile-graph.ts";
import { linkTo } from "./graph/compile/links.ts";
import type { NodeDefinition } from "./graph/definition.ts";
import type { Graph } from "./graph/instance/instance.ts";
import type { GraphNames } from "./graph/names.ts";
import { catalogWith } from "./nodes/catalog.ts";
import type { Rig } from "./rig/rig.ts";

export interface CompileOptions {
  /** More kinds of node: your own, made with `defineNode`, and the `controllers` if the document has any. */
  readonly nodes?: readonly NodeDefinition[];
}

export interface LinkOptions extends CompileOptions {
  /** The rigs of the files that the document's clips name, under the paths that it gives them. */
  readonly files?: Readonly<Record<string, Rig>>;
  /** The parsed documents that Reference nodes name, under their paths from this document. */
  readonly graphs?: Readonly<Record<string, unknown>>;
}

interface Compiled {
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

function unlessFaulty<Names extends GraphNames>({ graph, diagnostics }: Compiled): Graph<Names> {
  if (!diagnostics.some(isError)) return graph as Graph<Names>;
  graph.dispose();
  throw new AnimGraphError(diagnostics);
}

/** Compiles whatever can be played of a document, and lists what is wrong with the rest. */
export function compileTolerant(
  document: unknown,
  rig: Rig,
  { files = {}, graphs = {}, nodes }: LinkOptions = {},
  instrument?: Instrument,
): Compiled {
  const given = { rig, catalog: catalogWith(nodes), links: linkTo(files, graphs), instrument };
  return compileFrom(document, given, new Report(warnOfDeadEnds));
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

/** As `compile`, for a graph with clips from other files or with references, which the game has read itself. */
export function compileLinked<Names extends GraphNames = GraphNames>(
  document: unknown,
  rig: Rig,
  options: LinkOptions = {},
): Graph<Names> {
  return unlessFaulty(compileTolerant(document, rig, options));
}

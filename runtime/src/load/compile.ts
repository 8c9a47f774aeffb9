import { Report } from "../format/report.ts";
import { compileGraph, unlessFaulty } from "../graph/compile-graph.ts";
import { completeProgram } from "../graph/complete-program.ts";
import { rareFeatures } from "../graph/rare-features.ts";
import type { NodeDefinition } from "../graph/node/definition.ts";
import type { Graph } from "../graph/instance/instance.ts";
import type { GraphNames } from "../graph/state/names.ts";
import { catalogWith } from "../nodes/catalog.ts";
import type { Rig } from "../rig/rig.ts";

export interface CompileOptions {
  /** More kinds of node: your own, made with `defineNode`, and the `controllers` if the document has any. */
  readonly nodes?: readonly NodeDefinition[];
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
  const given = { rig, catalog: catalogWith(nodes), completeProgram, rareFeatures };
  return unlessFaulty(compileGraph(document, given, new Report()));
}

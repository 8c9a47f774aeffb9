import type { Diagnostic, Graph, GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant } from "@animgraph/runtime/authoring";

const EMPTY_RIG: Rig = { joints: [], morphs: [], animations: [] };

/** Compiles whatever is open. Without a character, it keeps quiet about the names that only a character can answer. */
export function compileDocument(
  document: GraphDocument,
  rig: Rig | undefined,
): { graph: Graph; diagnostics: readonly Diagnostic[] } {
  if (rig) return compileTolerant(document, rig);
  return { graph: compileTolerant(document, EMPTY_RIG).graph, diagnostics: checkStructure(document) };
}

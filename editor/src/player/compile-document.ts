import type { Diagnostic, Graph, GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant } from "@animgraph/runtime/authoring";
import { linkedSources } from "../files/linked/linked-sources.ts";

const EMPTY_RIG: Rig = { joints: [], morphs: [], animations: [], skins: [], hasMesh: false, humanoid: {} };

/** Compiles whatever is open. Without a character, it keeps quiet about the names that only a character can answer. */
export function compileDocument(
  document: GraphDocument,
  rig: Rig | undefined,
): { graph: Graph; diagnostics: readonly Diagnostic[] } {
  const sources = linkedSources(document, rig);
  if (rig) return compileTolerant(document, rig, sources);
  return { graph: compileTolerant(document, EMPTY_RIG, sources).graph, diagnostics: checkStructure(document, sources) };
}

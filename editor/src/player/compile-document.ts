import type { Diagnostic, GraphDocument, Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";

const EMPTY_RIG: Rig = { joints: [], morphs: [], animations: [] };
const NEEDS_CHARACTER = new Set<Diagnostic["code"]>(["unknown-clip", "unknown-joint", "unknown-morph"]);

/** Compiles whatever is open. Without a character, it keeps quiet about the names that only a character can answer. */
export function compileDocument(document: GraphDocument, rig: Rig | undefined): ReturnType<typeof compileTolerant> {
  if (rig) return compileTolerant(document, rig);
  const { graph, diagnostics } = compileTolerant(document, EMPTY_RIG);
  return { graph, diagnostics: diagnostics.filter(({ code }) => !NEEDS_CHARACTER.has(code)) };
}

import type { Diagnostic, Graph, GraphDocument, Rig } from "@animgraph/runtime";
import { checkStructure, compileTolerant } from "@animgraph/runtime/authoring";
import { documentStore } from "../document/store.ts";
import { linkedSources, onLinkedSourcesChange } from "../files/linked-sources.ts";

const EMPTY_RIG: Rig = { joints: [], morphs: [], animations: [] };

/** Compiles whatever is open. Without a character, it keeps quiet about the names that only a character can answer. */
export function compileDocument(
  document: GraphDocument,
  rig: Rig | undefined,
): { graph: Graph; diagnostics: readonly Diagnostic[] } {
  const sources = linkedSources(document, rig);
  if (rig) return compileTolerant(document, rig, sources);
  return { graph: compileTolerant(document, EMPTY_RIG, sources).graph, diagnostics: checkStructure(document) };
}

/** Has the graph compiled again when a graph or a clip file that it names arrives or changes. */
export function followLinkedFiles(): void {
  onLinkedSourcesChange(() =>
    documentStore.setState(({ model, savedModel }) => {
      // Whatever derives from the nodes follows their identity. This is no edit, so there is nothing to undo or to save.
      const renewed = { ...model, nodes: new Map(model.nodes) };
      return { model: renewed, savedModel: savedModel === model ? renewed : savedModel };
    }),
  );
}

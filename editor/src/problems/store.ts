import { createStore } from "zustand/vanilla";
import { locateProblems, type Problem } from "@animgraph/pipeline/document/locate.ts";
import { lineageOf, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { documentStore } from "../document/store.ts";
import { playerStore } from "../player/index.ts";

interface ProblemState {
  /** Errors first. */
  readonly problems: readonly Problem[];
  /** Each node's own problems, and those of the nodes inside it. */
  readonly within: ReadonlyMap<NodeId, readonly Problem[]>;
}

export const problemStore = createStore<ProblemState>()(() => ({ problems: [], within: new Map() }));

playerStore.subscribe(({ diagnostics }, before) => {
  if (diagnostics === before.diagnostics) return;
  const { model } = documentStore.getState();
  const problems = locateProblems(model, diagnostics).sort((a, b) => a.severity.localeCompare(b.severity));
  const within = new Map<NodeId, Problem[]>();
  for (const problem of problems) {
    for (const { id } of lineageOf(model, problem.node)) {
      if (!within.has(id)) within.set(id, []);
      within.get(id)?.push(problem);
    }
  }
  problemStore.setState({ problems, within });
});

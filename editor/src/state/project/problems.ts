import { locateProblems, type Problem } from "@animgraph/pipeline/document/locate.ts";
import { lineageOf, type NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Compiled } from "../player/compile-document.ts";

export interface Problems {
  /** Errors first. */
  readonly problems: readonly Problem[];
  /** Each node's own problems, and those of the nodes inside it. */
  readonly within: ReadonlyMap<NodeId, readonly Problem[]>;
}

export function problemsOf({ model, diagnostics }: Compiled): Problems {
  const problems = locateProblems(model, diagnostics).sort((a, b) => a.severity.localeCompare(b.severity));
  const within = new Map<NodeId, Problem[]>();
  for (const problem of problems) {
    for (const { id } of lineageOf(model, problem.node)) {
      if (!within.has(id)) within.set(id, []);
      within.get(id)?.push(problem);
    }
  }
  return { problems, within };
}

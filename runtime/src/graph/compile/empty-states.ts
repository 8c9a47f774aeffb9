import type { Compilation, GraphNode } from "./compilation.ts";
import { addNothing } from "./empty-poses.ts";

/**
 * An empty state is how an additive machine rests, so it adds nothing and is no mistake.
 *
 * @param firstDiagnostic How many diagnostics there were before the machine was compiled.
 */
export function acceptEmptyStates(compilation: Compilation, machine: GraphNode, firstDiagnostic: number): void {
  const { registry, report } = compilation;
  const empty = new Set<unknown>();
  for (const { name, path } of machine.children) {
    const pose = registry.nodes.get(path)?.pose;
    if (!pose?.isStandIn) continue;
    addNothing(compilation, [pose]);
    empty.add(name);
  }
  for (const diagnostic of report.diagnostics.splice(firstDiagnostic)) {
    const { code, path } = diagnostic;
    const isOfEmptiness = code === "no-clips" || code === "unwired-input";
    if (!isOfEmptiness || !empty.has(path[machine.place.length + 1])) report.diagnostics.push(diagnostic);
  }
}

// Among additive poses, a node with nothing to play must add nothing. The bind pose there would double every bone.
import type { PoseLink } from "../playback/pose-link.ts";
import type { Compilation, GraphNode } from "./compilation.ts";

/** Turns the stand-ins among these poses from the bind pose into the additive pose that adds nothing. */
export function addNothing({ buffers, allocations, poses }: Compilation, links: readonly PoseLink[]): void {
  for (const link of links) {
    if (link.isStandIn && link.buffer === poses.bind) Object.assign(link, { buffer: buffers.neutral(allocations) });
  }
}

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

// Among additive poses, a node with nothing to play must add nothing. The bind pose there would double every bone.
import type { PoseLink } from "../playback/pose-link.ts";
import type { Compilation } from "./compilation.ts";

/** Turns the stand-ins among these poses from the bind pose into the additive pose that adds nothing. */
export function addNothing({ buffers, allocations, poses }: Compilation, links: readonly PoseLink[]): void {
  for (const link of links) {
    if (link.isStandIn && link.buffer === poses.bind) Object.assign(link, { buffer: buffers.neutral(allocations) });
  }
}

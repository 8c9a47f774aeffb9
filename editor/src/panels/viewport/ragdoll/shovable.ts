import { inspectRagdoll } from "@animgraph/runtime/authoring";
import { showsBodies } from "../../../state/ragdoll-editing.ts";
import { currentProject } from "../../../state/workspace.ts";

/** The joints whose bodies a click shoves. None while it selects instead: in a paused picture that shows the bodies. */
export function shovableJoints(): readonly string[] {
  const project = currentProject();
  const { source, playing } = project.player;
  if (source.kind === "recorded" || (!playing && showsBodies(project))) return [];
  return inspectRagdoll(source.instance)?.simulated ?? [];
}

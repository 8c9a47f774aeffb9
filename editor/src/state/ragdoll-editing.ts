import { storedBodies } from "@animgraph/pipeline/document/edits/ragdoll.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import { typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { expandPanes } from "../ui/layout/panes.ts";
import { openedStore } from "./opened.ts";
import type { Project } from "./project/project.ts";
import { selectNodes } from "./select.ts";

export function isRagdollNode(node: GraphNode | undefined): boolean {
  return node !== undefined && ["activate-ragdoll-joints", "ragdoll-strength-modifier"].includes(typeOf(node));
}

/** Shows the ragdoll's editor in the inspector, until it is closed or the canvas's selection changes. */
export function openRagdoll(body?: string): void {
  expandPanes("right", "inspector");
  if (!openedStore().getState().ragdoll) selectNodes([]);
  openedStore().setState({ ragdoll: { body } });
}

export const closeRagdoll = () => openedStore().setState({ ragdoll: undefined });

/** Whether the viewport draws the bodies. */
export function showsBodies(project: Project): boolean {
  const { model, selection } = project;
  if (Object.keys(storedBodies(model.settings)).length === 0) return false;
  const isOpen = openedStore(project).getState().ragdoll !== undefined;
  return isOpen || [...selection.getState().nodes].some((id) => isRagdollNode(model.nodes.get(id)));
}

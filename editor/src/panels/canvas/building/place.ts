import type { Edit, Model, NodeId, Point } from "@animgraph/pipeline/document/model.ts";
import type { NodeDefinition } from "@animgraph/runtime";
import { placeNode } from "../../../state/canvas-view.ts";
import { currentModel, currentProject, currentSelection, edit } from "../../../state/workspace.ts";

/** Applies an edit in the same undo step as the one, if any, that has been made since the model was `start`. */
export function continueEdit(start: Model, change: Edit): void {
  const gesture = {};
  if (currentModel() !== start) currentProject().document.setState({ gesture });
  edit(change, gesture);
}

/** Places a node as the palette does, and goes on to edit it in the same undo step. */
export function placeAnd(definition: NodeDefinition, at: Point | undefined, follow: (id: NodeId) => Edit): void {
  const start = currentModel();
  placeNode(definition, at);
  const [id] = currentSelection().nodes;
  if (id !== undefined && !start.nodes.has(id)) continueEdit(start, follow(id));
}

import { moveNodes } from "@animgraph/pipeline/document/edits/nodes.ts";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import type { Edge, EdgeChangeset, Node, NodeChangeset, SelectionChange } from "@xyflow/react";
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Selection } from "../../../state/project/selection.ts";
import { currentModel, currentProject, currentSelection, edit } from "../../../state/workspace.ts";
import { onEscape } from "../../../ui/escape.ts";
import { isKeptByBox } from "./use-adding-box.ts";

/** Brings a list of React Flow's elements up to date. */
type Refresh<Element> = (before: Element[], model: Model, container: NodeId, selection: Selection) => Element[];

function applySelection(kind: "nodes" | "wires", changes: readonly SelectionChange[]) {
  if (changes.length === 0) return;
  const ids = new Set(currentSelection()[kind]);
  for (const { id, selected } of changes) {
    if (selected) ids.add(id);
    else if (!isKeptByBox(id)) ids.delete(id);
  }
  currentProject().selection.setState({ [kind]: ids });
}

function onEdgesChange(changes: EdgeChangeset) {
  applySelection("wires", changes.getByType("select"));
}

/** React Flow ends a drag only when the button goes up. With Alt, the node is not inserted into a wire under it. */
function releaseDraggedNodes() {
  window.dispatchEvent(new MouseEvent("mouseup", { view: window, altKey: true }));
}

/**
 * Keeps React Flow and the stores in step. A drag stays in React Flow until it ends, and is then one edit, or none if
 * Escape ends it.
 */
export function useFlowElements<FlowEdge extends Edge>(
  container: NodeId,
  flowNodes: Refresh<Node>,
  flowEdges: Refresh<FlowEdge>,
) {
  const [nodes, setNodes] = useState(() => flowNodes([], currentModel(), container, currentSelection()));
  const [edges, setEdges] = useState(() => flowEdges([], currentModel(), container, currentSelection()));

  useLayoutEffect(() => {
    function refresh() {
      const [model, selection] = [currentModel(), currentSelection()];
      setNodes((before) => flowNodes(before, model, container, selection));
      setEdges((before) => flowEdges(before, model, container, selection));
    }
    const project = currentProject();
    return project.onClose(project.document.subscribe(refresh), project.selection.subscribe(refresh));
  }, [container, flowNodes, flowEdges]);

  const isCancelling = useRef(false);
  const isDragging = nodes.some(({ dragging }) => dragging);
  useEffect(() => {
    if (!isDragging) return undefined;
    return onEscape(() => {
      isCancelling.current = true;
      releaseDraggedNodes();
      isCancelling.current = false;
      setNodes((before) => flowNodes(before, currentModel(), container, currentSelection()));
    });
  }, [isDragging, container, flowNodes]);

  const onNodesChange = useCallback((changes: NodeChangeset<Node>) => {
    setNodes((before) => changes.applyTo(before));
    applySelection("nodes", changes.getByType("select"));
    const moves = changes
      .getByType("position")
      .flatMap(({ id, position, dragging }) => (position && !dragging ? [[id, position] as const] : []));
    if (moves.length > 0 && !isCancelling.current) edit(moveNodes(moves));
  }, []);

  return { nodes, edges, onNodesChange, onEdgesChange };
}

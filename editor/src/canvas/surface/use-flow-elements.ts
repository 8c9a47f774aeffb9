import type { Edge, EdgeChangeset, Node, NodeChangeset, SelectionChange } from "@xyflow/react";
import { useCallback, useLayoutEffect, useState } from "react";
import { moveNodes } from "@animgraph/pipeline/document/edits/nodes.ts";
import type { Model, NodeId } from "@animgraph/pipeline/document/model.ts";
import { type Selection, selectionStore } from "../../document/selection.ts";
import { documentStore, edit } from "../../document/store.ts";
import { isKeptByBox } from "./use-adding-box.ts";

/** Brings a list of React Flow's elements up to date. */
type Refresh<Element> = (before: Element[], model: Model, container: NodeId, selection: Selection) => Element[];

function applySelection(kind: "nodes" | "wires", changes: readonly SelectionChange[]) {
  if (changes.length === 0) return;
  const ids = new Set(selectionStore.getState()[kind]);
  for (const { id, selected } of changes) {
    if (selected) ids.add(id);
    else if (!isKeptByBox(id)) ids.delete(id);
  }
  selectionStore.setState({ [kind]: ids });
}

function onEdgesChange(changes: EdgeChangeset) {
  applySelection("wires", changes.getByType("select"));
}

/** Keeps React Flow and the stores in step. A drag stays in React Flow until it ends, and is then one edit. */
export function useFlowElements<Link extends Edge>(
  container: NodeId,
  flowNodes: Refresh<Node>,
  flowEdges: Refresh<Link>,
) {
  const [nodes, setNodes] = useState(() =>
    flowNodes([], documentStore.getState().model, container, selectionStore.getState()),
  );
  const [edges, setEdges] = useState(() =>
    flowEdges([], documentStore.getState().model, container, selectionStore.getState()),
  );

  useLayoutEffect(() => {
    function refresh() {
      const [{ model }, selection] = [documentStore.getState(), selectionStore.getState()];
      setNodes((before) => flowNodes(before, model, container, selection));
      setEdges((before) => flowEdges(before, model, container, selection));
    }
    const stops = [documentStore.subscribe(refresh), selectionStore.subscribe(refresh)];
    return () => stops.forEach((stop) => stop());
  }, [container, flowNodes, flowEdges]);

  const onNodesChange = useCallback((changes: NodeChangeset<Node>) => {
    setNodes((before) => changes.applyTo(before));
    applySelection("nodes", changes.getByType("select"));
    const moves = changes
      .getByType("position")
      .flatMap(({ id, position, dragging }) => (position && !dragging ? [[id, position] as const] : []));
    if (moves.length > 0) edit(moveNodes(moves));
  }, []);

  return { nodes, edges, onNodesChange, onEdgesChange };
}

import { Background, MiniMap, type Node, ReactFlow, SelectionMode, useReactFlow } from "@xyflow/react";
import { type MouseEvent, useEffect, useRef, useState } from "react";
import type { NodeId } from "../document/model.ts";
import { definitionOf, isContainer } from "../document/node-data.ts";
import { enterContainer, selectionStore } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import { tabColor } from "../ui/graph-style.tsx";
import { NodeCard } from "./node-card.tsx";
import { nodeDropProps } from "./node-drag.ts";
import { HeldPinContext } from "./pin-row.tsx";
import { useFlowElements } from "./use-flow-elements.ts";
import { useWiring } from "./use-wiring.ts";
import { attachView, FRAMING, lastViewport } from "./view.ts";
import { HeldWire, WireLine } from "./wire-line.tsx";

const nodeTypes = { card: NodeCard };
const edgeTypes = { wire: WireLine };
const MIDDLE_AND_RIGHT_BUTTONS = [1, 2];
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const MINIMAP_SIZE = { width: 132, height: 80 };

function enterIfContainer(_: MouseEvent, { id }: Node) {
  const node = documentStore.getState().model.nodes.get(id);
  if (node && isContainer(node)) enterContainer(id);
}

function minimapColor({ id }: Node): string {
  const node = documentStore.getState().model.nodes.get(id);
  return tabColor(node && definitionOf(node)?.tab);
}

function openingFrame(nodes: readonly Node[]) {
  const selected = [...selectionStore.getState().nodes].map((id) => ({ id }));
  if (selected.length > 0) return { ...FRAMING, nodes: selected };
  // A new tree is built leftward from its result, so that starts at the right.
  return nodes.length === 1 ? ({ maxZoom: 1, padding: { left: "70%", right: "28px", y: "28px" } } as const) : FRAMING;
}

function openingView(container: NodeId, nodes: readonly Node[]) {
  const defaultViewport = lastViewport(container);
  return defaultViewport ? { defaultViewport } : { fitView: nodes.length > 0, fitViewOptions: openingFrame(nodes) };
}

export function BlendTreeCanvas({ container }: { readonly container: NodeId }) {
  const elements = useFlowElements(container);
  const { heldPin, wiringProps } = useWiring();
  const [opening] = useState(() => openingView(container, elements.nodes));
  const flow = useReactFlow();
  const element = useRef<HTMLDivElement>(null);
  useEffect(
    () => (element.current ? attachView({ flow, container, element: element.current }) : undefined),
    [flow, container],
  );

  return (
    <HeldPinContext value={heldPin}>
      <ReactFlow
        ref={element}
        aria-label="Canvas"
        {...elements}
        {...wiringProps}
        {...nodeDropProps}
        nodeTypes={nodeTypes}
        edgeTypes={edgeTypes}
        connectionLineComponent={HeldWire}
        connectOnClick={false}
        onNodeDoubleClick={enterIfContainer}
        {...opening}
        minZoom={0.1}
        maxZoom={2}
        zoomOnDoubleClick={false}
        panOnDrag={MIDDLE_AND_RIGHT_BUTTONS}
        selectionOnDrag
        selectionMode={SelectionMode.Partial}
        selectionKeyCode={null}
        multiSelectionKeyCode={ADDING_KEYS}
        deleteKeyCode={null}
        attributionPosition="bottom-left"
      >
        <Background gap={20} size={1.6} />
        <MiniMap
          style={MINIMAP_SIZE}
          nodeColor={minimapColor}
          nodeBorderRadius={12}
          ariaLabel="Minimap"
          pannable
          zoomable
        />
        {elements.nodes.length <= 1 && (
          <p className="canvas-hint">Drag nodes here from the palette, then wire a pose into Final Output.</p>
        )}
      </ReactFlow>
    </HeldPinContext>
  );
}

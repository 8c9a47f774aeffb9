import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, isContainer } from "@animgraph/pipeline/document/nodes/node-data.ts";
import {
  Background,
  type Edge,
  MiniMap,
  type Node,
  Panel,
  ReactFlow,
  type ReactFlowProps,
  SelectionMode,
} from "@xyflow/react";
import { Magnet } from "lucide-react";
import { memo, type MouseEvent, useRef } from "react";
import { useStore } from "zustand";
import { MIN_ZOOM, MINIMAP_SIZE } from "../../../state/canvas-view.ts";
import { enterContainer } from "../../../state/select.ts";
import { currentModel, useSelection } from "../../../state/workspace.ts";
import { IconButton } from "../../../ui/controls/button.tsx";
import { tabColor } from "../../../ui/graph-style.tsx";
import { CommandButton } from "../../../widgets/commands/command-controls.tsx";
import { FindNode } from "./find-node.tsx";
import { Notes } from "./notes.tsx";
import { GRID, toggleSnap, toolStore } from "./tool-store.ts";
import { useAddingBox } from "./use-adding-box.ts";
import { DistantContext, useDistant } from "./use-distant.ts";
import { useTrackpadPan } from "./use-trackpad-pan.ts";
import { useView } from "./use-view.ts";
import "./surface.css";

const MIDDLE_AND_RIGHT_BUTTONS = [1, 2];
const ADDING_KEYS = ["Shift", "Control", "Meta"];
const SNAP_GRID: [number, number] = [GRID, GRID];
/** Up to this many, nodes that are out of view stay on the page, where Tab and screen readers reach them. */
const MOST_KEPT_MOUNTED = 80;

function enterIfContainer(_: MouseEvent, { id }: Node) {
  const node = currentModel().nodes.get(id);
  if (node && isContainer(node)) enterContainer(id);
}

function minimapColor({ id }: Node): string {
  const node = currentModel().nodes.get(id);
  return node ? tabColor(definitionOf(node)?.tab) : "var(--color-text-faint)";
}

const ALIGNMENTS = [
  "alignLeft",
  "alignRight",
  "alignTop",
  "alignBottom",
  "distributeAcross",
  "distributeDown",
] as const;

const CanvasTools = memo(function CanvasTools() {
  const snaps = useStore(toolStore, (state) => state.snaps);
  const canAlign = useSelection(({ nodes }) => nodes.size > 1);
  return (
    <Panel position="bottom-left" className="canvas-tools">
      <CommandButton id="findNode" />
      <IconButton icon={Magnet} label="Snap to Grid" pressed={snaps} onClick={toggleSnap} />
      <CommandButton id="addGroup" />
      <CommandButton id="addComment" />
      {canAlign && <hr />}
      {canAlign && ALIGNMENTS.map((id) => <CommandButton key={id} id={id} />)}
    </Panel>
  );
});

const Furniture = memo(function Furniture({
  container,
  isLarge,
}: {
  readonly container: NodeId;
  readonly isLarge: boolean;
}) {
  return (
    <>
      {!isLarge && <Background gap={GRID} size={1.6} />}
      <Notes container={container} />
      <CanvasTools />
      <MiniMap
        style={MINIMAP_SIZE}
        nodeColor={minimapColor}
        nodeBorderRadius={12}
        ariaLabel="Minimap"
        pannable
        zoomable
      />
    </>
  );
});

interface SurfaceProps<FlowEdge extends Edge> extends ReactFlowProps<Node, FlowEdge> {
  readonly container: NodeId;
  readonly nodes: Node[];
}

/**
 * What every kind of canvas has: moving about, selecting, snapping, finding, groups and comments, and a view kept for
 * each container. The caller brings its own nodes and edges, as React Flow's props.
 */
export function Surface<FlowEdge extends Edge>({ container, children, ...flowProps }: SurfaceProps<FlowEdge>) {
  const element = useRef<HTMLDivElement>(null);
  const viewProps = useView(container, element);
  const snaps = useStore(toolStore, (state) => state.snaps);
  const isLarge = flowProps.nodes.length > MOST_KEPT_MOUNTED;
  const isDistant = useDistant(element, isLarge);
  useTrackpadPan(element);
  useAddingBox(element);

  return (
    <DistantContext value={isDistant}>
      <ReactFlow
        ref={element}
        aria-label="Canvas"
        data-large={isLarge}
        data-distant={isDistant}
        {...viewProps}
        onNodeDoubleClick={enterIfContainer}
        onlyRenderVisibleElements={isLarge}
        minZoom={MIN_ZOOM}
        maxZoom={2}
        zoomOnDoubleClick={false}
        panOnDrag={MIDDLE_AND_RIGHT_BUTTONS}
        snapToGrid={snaps}
        snapGrid={SNAP_GRID}
        selectionOnDrag
        selectionMode={SelectionMode.Partial}
        selectionKeyCode={null}
        multiSelectionKeyCode={ADDING_KEYS}
        deleteKeyCode={null}
        elevateEdgesOnSelect={false}
        attributionPosition="top-right"
        {...flowProps}
      >
        <Furniture container={container} isLarge={isLarge} />
        {children}
      </ReactFlow>
      <FindNode />
    </DistantContext>
  );
}

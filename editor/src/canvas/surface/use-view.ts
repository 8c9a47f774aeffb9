import { type ReactFlowProps, useReactFlow, type Viewport } from "@xyflow/react";
import { type RefObject, useCallback, useEffect, useRef, useState } from "react";
import { boundsOf, boxesIn, notesIn } from "@animgraph/pipeline/document/layout/boxes.ts";
import { childrenOf, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { selectionStore } from "../../document/selection.ts";
import { documentStore } from "../../document/store.ts";
import { renameStore } from "../rename-store.ts";
import { attachView, bringIntoView, FRAMING, frameNodes, viewKey } from "../view.ts";
import { type PanAndZoom, setView, viewStore } from "../view-store.ts";

/** A new tree is built leftward from its result, so that starts at the right. */
const LONE_NODE_FRAMING = { maxZoom: 1, padding: { left: "70%", right: "28px", y: "28px" } } as const;
const CORNER = 32;

function openingView(
  container: NodeId,
): Pick<ReactFlowProps, "defaultViewport" | "fitView" | "fitViewOptions"> & { onInit?: () => void } {
  const defaultViewport = viewStore.getState().views.get(container);
  if (defaultViewport) return { defaultViewport };
  const { model } = documentStore.getState();
  const nodes = [...selectionStore.getState().nodes].map((id) => ({ id }));
  if (nodes.length > 0) return { fitView: true, fitViewOptions: { ...FRAMING, nodes } };
  const count = childrenOf(model, container).length;
  const hasNotes = notesIn(model, container).length > 0;
  if (count === 1 && !hasNotes) return { fitView: true, fitViewOptions: LONE_NODE_FRAMING };
  // An empty machine's marker goes to the corner, and leaves the middle to the hint and the first states.
  const marker = count === 0 && !hasNotes && boundsOf(boxesIn(model, container).values());
  if (marker) return { defaultViewport: { x: CORNER - marker.x, y: CORNER - marker.y, zoom: 1 } };
  // React Flow's own framing knows nothing of notes or of the minimap.
  return { onInit: () => frameNodes() };
}

/** Keeps a canvas and `viewStore` in step, and lets commands move it. Returns props for React Flow. */
export function useView(container: NodeId, element: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  const [{ key, opening }] = useState(() => ({ key: viewKey(container), opening: openingView(container) }));
  const written = useRef<PanAndZoom>(undefined);

  useEffect(() => {
    if (!element.current) return undefined;
    // No move reports a view that was chosen for the opening, and the way back from inside a state needs it.
    if (opening.defaultViewport && !viewStore.getState().views.has(container))
      setView(container, opening.defaultViewport);
    const stops = [
      attachView({ flow, container, element: element.current }),
      renameStore.subscribe(({ renaming }) => renaming !== undefined && bringIntoView(renaming)),
      viewStore.subscribe(({ views }, before) => {
        const view = views.get(container);
        if (view && view !== before.views.get(container) && view !== written.current) void flow.setViewport(view);
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [flow, container, element, opening]);

  const onMoveEnd = useCallback(
    (_: unknown, view: Viewport) => {
      // The end of a move is reported late, when another document may be open.
      if (viewKey(container) !== key) return;
      written.current = view;
      setView(container, view);
    },
    [container, key],
  );
  return { ...opening, onMoveEnd };
}

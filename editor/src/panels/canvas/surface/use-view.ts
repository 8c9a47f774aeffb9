import { boundsOf, boxesIn, notesIn } from "@animgraph/pipeline/document/layout/boxes.ts";
import { childrenOf, type NodeId } from "@animgraph/pipeline/document/model.ts";
import { type ReactFlowProps, useReactFlow, type Viewport } from "@xyflow/react";
import { type RefObject, useCallback, useEffect, useRef, useState } from "react";
import { attachView, bringIntoView, frameNodes, FRAMING } from "../../../state/canvas-view.ts";
import { openedStore } from "../../../state/opened.ts";
import type { PanAndZoom } from "../../../state/project/project.ts";
import { currentModel, currentProject, currentSelection } from "../../../state/workspace.ts";

/** A new tree is built leftward from its result, so that starts at the right. */
const LONE_NODE_FRAMING = { maxZoom: 1, padding: { left: "70%", right: "28px", y: "28px" } } as const;
const CORNER = 32;

function openingView(
  container: NodeId,
): Pick<ReactFlowProps, "defaultViewport" | "fitView" | "fitViewOptions"> & { onInit?: () => void } {
  const defaultViewport = currentProject().views.getState().get(container);
  if (defaultViewport) return { defaultViewport };
  const model = currentModel();
  const nodes = [...currentSelection().nodes].map((id) => ({ id }));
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

/** Keeps a canvas and the project's `views` in step, and lets commands move it. Returns props for React Flow. */
export function useView(container: NodeId, element: RefObject<HTMLElement | null>) {
  const flow = useReactFlow();
  // The end of a move is reported late, when another project may be open.
  const [{ project, opening }] = useState(() => ({ project: currentProject(), opening: openingView(container) }));
  const written = useRef<PanAndZoom>(undefined);

  useEffect(() => {
    if (!element.current) return undefined;
    // No move reports a view that was chosen for the opening, and the way back from inside a state needs it.
    if (opening.defaultViewport && !project.views.getState().has(container))
      project.setView(container, opening.defaultViewport);
    return project.onClose(
      attachView({ flow, container, element: element.current }),
      openedStore(project).subscribe(({ renaming }, before) => {
        if (renaming !== undefined && renaming !== before.renaming) bringIntoView(renaming);
      }),
      project.views.subscribe((views, before) => {
        const view = views.get(container);
        if (view && view !== before.get(container) && view !== written.current) void flow.setViewport(view);
      }),
    );
  }, [project, flow, container, element, opening]);

  const onMoveEnd = useCallback(
    (_: unknown, view: Viewport) => {
      written.current = view;
      project.setView(container, view);
    },
    [project, container],
  );
  return { ...opening, onMoveEnd };
}

import type { NodeId } from "@animgraph/pipeline/document/model.ts";
import { type RefObject, useEffect } from "react";
import { currentSelection } from "../../../state/workspace.ts";

let kept: ReadonlySet<NodeId> | undefined;

export function isKeptByBox(id: NodeId): boolean {
  return kept?.has(id) ?? false;
}

/** React Flow's selection box always starts afresh. Drawn with Shift or Ctrl, it should add to the selection. */
export function useAddingBox(element: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    function start({ target, shiftKey, ctrlKey, metaKey }: PointerEvent) {
      const isOnPane = target instanceof Element && target.matches(".react-flow__pane");
      kept = isOnPane && (shiftKey || ctrlKey || metaKey) ? currentSelection().nodes : undefined;
    }
    const listening = new AbortController();
    const { signal } = listening;
    element.current?.addEventListener("pointerdown", start, { capture: true, signal });
    window.addEventListener("pointerup", () => (kept = undefined), { signal });
    return () => listening.abort();
  }, [element]);
}

import { useNodesInitialized, useUpdateNodeInternals, useViewportStore } from "@xyflow/react";
import { createContext, type RefObject, useEffect, useRef, useState } from "react";

/** Below this zoom, more cards are in view than a large graph can pan smoothly with. */
const LEAST_CARD_ZOOM = 0.65;

/** Whether nodes should draw as plain blocks. */
export const DistantContext = createContext(false);

/**
 * A large graph turns into blocks when zoomed out. It also opens as blocks at any zoom, since React Flow mounts every
 * node once to measure it, in view or not.
 */
export function useDistant(element: RefObject<HTMLElement | null>, isLarge: boolean): boolean {
  const isZoomedOut = useViewportStore(({ transform }) => isLarge && transform[2] < LEAST_CARD_ZOOM);
  const isMeasured = useNodesInitialized();
  const [isOpening, setOpening] = useState(isLarge);
  if (isOpening && (isMeasured || !isLarge)) setOpening(false);
  const isDistant = isOpening || isZoomedOut;

  // A block is as large as its card, so React Flow would not notice that the pins have moved.
  const updateNodeInternals = useUpdateNodeInternals();
  const measuredAs = useRef(isDistant);
  useEffect(() => {
    if (measuredAs.current === isDistant) return;
    measuredAs.current = isDistant;
    const mounted = element.current?.querySelectorAll<HTMLElement>(".react-flow__node") ?? [];
    updateNodeInternals([...mounted].flatMap(({ dataset }) => dataset.id ?? []));
  }, [element, isDistant, updateNodeInternals]);
  return isDistant;
}

import { paneContents, type PanelId, panelStore } from "@animgraph/editor";
import { useSyncExternalStore } from "react";

export function useMaximised(): PanelId | undefined {
  return useSyncExternalStore(panelStore.subscribe, () => panelStore.getState().maximised);
}

/** Holds a panel. Maximised, it lies over the others, so nothing is mounted again and every size is kept. */
export function Slot({ id }: { readonly id: PanelId }) {
  const maximised = useMaximised();
  const makeCurrent = () => panelStore.getState().current !== id && panelStore.setState({ current: id });
  return (
    <div
      className="slot"
      data-maximised={maximised === id}
      inert={maximised !== undefined && maximised !== id}
      onPointerMoveCapture={makeCurrent}
      onFocusCapture={makeCurrent}
    >
      {paneContents[id]}
    </div>
  );
}

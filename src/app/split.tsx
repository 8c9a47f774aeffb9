import { PaneContext, type PaneId, panes, storedPanelSizes, storePanelSizes } from "@animgraph/editor";
import { createContext, type ReactNode, use, useCallback, useEffect, useMemo, useState } from "react";
import { Group, Panel, type PanelProps, useGroupRef, usePanelRef } from "react-resizable-panels";
import { useMaximised } from "./slot.tsx";

/** The height of a panel's title bar. */
const TITLE_BAR = 34;

/** Saves the sizes of the `Split` around, which by itself saves only what is dragged. */
const Remember = createContext(() => {});

interface SplitProps {
  readonly id: string;
  readonly orientation: "horizontal" | "vertical";
  readonly children: ReactNode;
}

/** Panels side by side, which remember the sizes that the user gives them. */
export function Split({ id, orientation, children }: SplitProps) {
  const group = useGroupRef();
  const isCovered = useMaximised() !== undefined;
  const [defaultLayout] = useState(() => storedPanelSizes(id));
  const remember = useCallback(() => {
    if (group.current) storePanelSizes(id, group.current.getLayout());
  }, [group, id]);
  return (
    <Group
      id={id}
      groupRef={group}
      orientation={orientation}
      disabled={isCovered}
      defaultLayout={defaultLayout}
      onLayoutChanged={(layout, { isUserInteraction, requestedLayout }) => {
        if (isUserInteraction) storePanelSizes(id, requestedLayout ?? layout);
      }}
    >
      <Remember value={remember}>{children}</Remember>
    </Group>
  );
}

interface PaneProps extends Pick<PanelProps, "minSize" | "maxSize" | "groupResizeBehavior" | "children"> {
  readonly id: PaneId;
  readonly defaultSize: number | string;
  /** Whether its panel's title bar stays in view when it is collapsed. */
  readonly keepsTitle?: boolean;
}

/** A part of a `Split` that collapses, by a drag or by a command. */
export function Pane({ id, keepsTitle, children, ...sizes }: PaneProps) {
  const panel = usePanelRef();
  const remember = use(Remember);
  const [hasNoRoom, setHasNoRoom] = useState(false);
  const collapsed = useMaximised() !== id && hasNoRoom;
  const pane = useMemo(() => (keepsTitle ? { id, collapsed } : undefined), [id, keepsTitle, collapsed]);
  const { defaultSize } = sizes;

  useEffect(() => {
    const isCollapsed = () => panel.current?.isCollapsed() ?? false;
    const remembered = (change: () => void) => () => {
      change();
      setHasNoRoom(isCollapsed());
      remember();
    };
    const reset = remembered(() => panel.current?.resize(defaultSize));
    const expand = () => {
      remembered(() => panel.current?.expand())();
      // The library's own does nothing once the page's height has changed under a collapsed panel.
      if (isCollapsed()) reset();
    };
    const collapse = remembered(() => panel.current?.collapse());
    panes.set(id, {
      expand: () => (isCollapsed() ? expand() : undefined),
      toggle: () => (isCollapsed() ? expand() : collapse()),
      growTo: (pixels) => {
        if ((panel.current?.getSize().inPixels ?? pixels) < pixels) panel.current?.resize(pixels);
      },
      reset,
    });
    return () => void panes.delete(id);
  }, [id, panel, remember, defaultSize]);

  return (
    <Panel
      id={id}
      panelRef={panel}
      collapsible
      collapsedSize={keepsTitle ? TITLE_BAR : 0}
      onResize={() => setHasNoRoom(panel.current?.isCollapsed() ?? false)}
      {...sizes}
    >
      <div className="pane" data-collapsed={collapsed} inert={collapsed && !keepsTitle}>
        <PaneContext value={pane}>{children}</PaneContext>
      </div>
    </Panel>
  );
}

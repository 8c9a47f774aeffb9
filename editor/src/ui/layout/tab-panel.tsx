import { Tabs } from "radix-ui";
import { createContext, type ReactNode, use, useState } from "react";
import { createPortal } from "react-dom";
import { useStore } from "zustand";
import { PanelBoundary } from "./panel-boundary.tsx";
import { CollapseButton } from "./panel.tsx";
import { expandPanes, frontTabStore, type PaneId, showTab } from "./panes.ts";
import "./tab-panel.css";

/** The far end of the title bar, where the panel in front puts its actions. */
const ActionSlot = createContext<HTMLElement | null>(null);

/** A tab's value becomes part of an element's id, which cannot hold a space. */
const valueOf = encodeURIComponent;

interface TabbedPanelsProps {
  readonly pane: PaneId;
  /** By title. Each is a `TabPanel`. */
  readonly panels: Readonly<Record<string, ReactNode>>;
  /** Stays in the title bar, whichever panel is in front. */
  readonly status?: ReactNode;
}

/** Panels that take turns in one place. */
export function TabbedPanels({ pane, panels, status }: TabbedPanelsProps) {
  const titles = Object.keys(panels);
  const front = useStore(frontTabStore, (tabs) => tabs[pane]) ?? titles[0] ?? "";
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  return (
    <Tabs.Root asChild value={valueOf(front)} onValueChange={(value) => showTab(pane, decodeURIComponent(value))}>
      <section className="panel" aria-label={front}>
        <header className="panel-bar tab-bar">
          <Tabs.List aria-label={new Intl.ListFormat("en").format(titles)}>
            {titles.map((title) => (
              <Tabs.Trigger key={title} value={valueOf(title)} onClick={() => expandPanes(pane)}>
                {title}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {status}
          <div className="tab-actions" ref={setSlot} />
          <CollapseButton />
        </header>
        <Tabs.Content value={valueOf(front)} className="tab-content" tabIndex={-1}>
          <PanelBoundary key={front} name={`${front} panel`}>
            <ActionSlot value={slot}>{panels[front]}</ActionSlot>
          </PanelBoundary>
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}

export function TabPanel({ actions, children }: { readonly actions?: ReactNode; readonly children: ReactNode }) {
  const slot = use(ActionSlot);
  return (
    <>
      {slot && createPortal(actions, slot)}
      {children}
    </>
  );
}

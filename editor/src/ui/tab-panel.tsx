import { Tabs } from "radix-ui";
import { createContext, type ReactNode, use, useState } from "react";
import { createPortal } from "react-dom";
import "./tab-panel.css";

/** The far end of the title bar, where the panel in front puts its actions. */
const ActionSlot = createContext<HTMLElement | null>(null);

/** Panels that take turns in one place, by title. Each is a `TabPanel`. */
export function TabbedPanels({ panels }: { readonly panels: Readonly<Record<string, ReactNode>> }) {
  const titles = Object.keys(panels);
  const [front, setFront] = useState(titles[0] ?? "");
  const [slot, setSlot] = useState<HTMLElement | null>(null);
  return (
    <Tabs.Root asChild value={front} onValueChange={setFront}>
      <section className="panel" aria-label={front}>
        <header className="panel-bar tab-bar">
          <Tabs.List aria-label={titles.join(" and ")}>
            {titles.map((title) => (
              <Tabs.Trigger key={title} value={title}>
                {title}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <div ref={setSlot} />
        </header>
        <Tabs.Content value={front} className="tab-content" tabIndex={-1}>
          <ActionSlot value={slot}>{panels[front]}</ActionSlot>
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}

export function TabPanel({ actions, children }: { readonly actions: ReactNode; readonly children: ReactNode }) {
  const slot = use(ActionSlot);
  return (
    <>
      {slot && createPortal(actions, slot)}
      {children}
    </>
  );
}

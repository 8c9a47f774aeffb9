import { ChevronDown, ChevronRight, type LucideIcon, Maximize2, Minimize2 } from "lucide-react";
import { type ReactNode, use } from "react";
import { useStore } from "zustand";
import { IconButton } from "../controls/button.tsx";
import { MAXIMISE_KEY, PaneContext, type PanelId, panelStore, toggleMaximised, togglePane } from "./panes.ts";

interface PanelProps {
  readonly title: string;
  /** Shown at the far end of the title bar. */
  readonly actions?: ReactNode;
  readonly children: ReactNode;
}

export function Panel({ title, actions, children }: PanelProps) {
  return (
    <section className="panel" aria-label={title}>
      <header className="panel-bar">
        <h2 className="truncate">{title}</h2>
        {actions}
        <CollapseButton />
      </header>
      {children}
    </section>
  );
}

export function MaximiseButton({ id }: { readonly id: PanelId }) {
  const isMaximised = useStore(panelStore, ({ maximised }) => maximised === id);
  return (
    <IconButton
      icon={isMaximised ? Minimize2 : Maximize2}
      label={isMaximised ? "Restore panel" : "Maximise panel"}
      hint={MAXIMISE_KEY}
      onClick={() => toggleMaximised(id)}
    />
  );
}

/** While the panel is maximised, it restores the layout instead. */
export function CollapseButton() {
  const pane = use(PaneContext);
  const maximised = useStore(panelStore, (state) => state.maximised);
  if (maximised && maximised === pane?.id) return <MaximiseButton id={maximised} />;
  if (!pane) return null;
  return (
    <IconButton
      icon={pane.collapsed ? ChevronRight : ChevronDown}
      label={pane.collapsed ? "Expand panel" : "Collapse panel"}
      onClick={() => togglePane(pane.id)}
    />
  );
}

/** What an empty list shows: why it is empty, and what to do next. */
export function EmptyState({ icon: Icon, children }: { readonly icon: LucideIcon; readonly children: ReactNode }) {
  return (
    <div className="empty-state">
      <Icon size={18} strokeWidth={1.5} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

import { ChevronDown, ChevronRight, type LucideIcon } from "lucide-react";
import { type ReactNode, use } from "react";
import { IconButton } from "../controls/button.tsx";
import { PaneContext, panes } from "./panes.ts";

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

export function CollapseButton() {
  const pane = use(PaneContext);
  if (!pane) return null;
  return (
    <IconButton
      icon={pane.collapsed ? ChevronRight : ChevronDown}
      label={pane.collapsed ? "Expand panel" : "Collapse panel"}
      onClick={() => panes.get(pane.id)?.toggle()}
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

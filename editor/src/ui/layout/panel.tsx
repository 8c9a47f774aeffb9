import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CollapseButton } from "./collapse-button.tsx";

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

/** What an empty list shows: why it is empty, and what to do next. */
export function EmptyState({ icon: Icon, children }: { readonly icon: LucideIcon; readonly children: ReactNode }) {
  return (
    <div className="empty-state">
      <Icon size={18} strokeWidth={1.5} aria-hidden />
      <p>{children}</p>
    </div>
  );
}

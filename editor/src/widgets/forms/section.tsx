import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { PropertyLabel } from "../../ui/controls/property.tsx";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { QuickFixButtons } from "../problems/quick-fix-buttons.tsx";
import "./forms.css";

interface SectionProps {
  readonly title: string;
  readonly action?: ReactNode;
  readonly children?: ReactNode;
}

export function Section({ title, action, children }: SectionProps) {
  return (
    <section className="inspector-section property-list" aria-label={title}>
      <header>
        <h3>{title}</h3>
        {action}
      </header>
      {children}
    </section>
  );
}

/** By title, so that a section stays open from one selection to the next. */
const unfolded = new Set<string>();

interface FoldedSectionProps extends Omit<SectionProps, "action"> {
  /** How many of its settings differ from their defaults. */
  readonly changed: number;
}

export function FoldedSection({ title, changed, children }: FoldedSectionProps) {
  return (
    <details
      className="inspector-section folded-section"
      aria-label={title}
      open={unfolded.has(title)}
      onToggle={({ currentTarget }) => (currentTarget.open ? unfolded.add(title) : unfolded.delete(title))}
    >
      <summary>
        <ChevronRight size={12} aria-hidden />
        <h3>{title}</h3>
        {changed > 0 && <span className="clip-tag">{changed} changed</span>}
      </summary>
      <div className="property-list">{children}</div>
    </details>
  );
}

interface FieldGroupProps {
  readonly label: string;
  readonly help?: string;
  readonly action?: ReactNode;
  readonly children: ReactNode;
}

/** A field that takes several rows, under its label. */
export function FieldGroup({ label, help, action, children }: FieldGroupProps) {
  return (
    <fieldset className="field-group" aria-label={label}>
      <header>
        <PropertyLabel label={label} help={help} />
        {action}
      </header>
      <div className="field-box property-list">{children}</div>
    </fieldset>
  );
}

const MOST_CALLOUTS = 5;

export function ProblemCallouts({ problems }: { readonly problems: readonly Problem[] }) {
  return problems.slice(0, MOST_CALLOUTS).map((problem, index) => (
    <div key={index} className="inspector-problem" data-severity={problem.severity}>
      <SeverityIcon severity={problem.severity} />
      <div>
        <p>{problem.message}</p>
        <QuickFixButtons problem={problem} />
      </div>
    </div>
  ));
}

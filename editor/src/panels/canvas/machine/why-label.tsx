import type { NodeId, Point } from "@animgraph/pipeline/document/model.ts";
import { EdgeLabelRenderer } from "@xyflow/react";
import { useExplanation } from "../../../widgets/explanations/use-explanation.ts";
import { toneIcons, verdictOf } from "../../../widgets/explanations/verdict.ts";
import "../../../widgets/explanations/why.css";

interface WhyLabelProps {
  readonly machine: NodeId;
  readonly index: number;
  readonly at: Point;
  readonly isSelected: boolean;
}

/** While paused, a few words on an arrow that is selected or that leaves an active state. */
export function WhyLabel({ machine, index, at, isSelected }: WhyLabelProps) {
  const explanation = useExplanation(machine, index);
  if (!explanation) return null;
  const { tone, words } = verdictOf(explanation);
  if (tone === "idle" && !isSelected) return null;
  const Icon = toneIcons[tone];
  return (
    <EdgeLabelRenderer>
      <p
        className="why-label"
        role="note"
        data-tone={tone}
        data-selected={isSelected}
        style={{ left: at.x, top: at.y }}
      >
        <Icon size={12} strokeWidth={2.5} aria-hidden />
        <span className="truncate">{words}</span>
      </p>
    </EdgeLabelRenderer>
  );
}

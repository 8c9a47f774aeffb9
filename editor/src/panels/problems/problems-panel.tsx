import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { lineageOf } from "@animgraph/pipeline/document/model.ts";
import { describePath } from "@animgraph/runtime/authoring";
import { CircleCheck } from "lucide-react";
import { useModel, useProblems } from "../../state/workspace.ts";
import { SeverityIcon } from "../../ui/severity-icon.tsx";
import { QuickFixButtons } from "../../widgets/problems/quick-fix-buttons.tsx";
import { revealProblem } from "./reveal.ts";
import "../../widgets/problems/problems.css";

const MOST_LISTED = 200;

export function ProblemCounts() {
  const problems = useProblems((state) => state.problems);
  return (["error", "warning"] as const).map((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length;
    return (
      count > 0 && (
        <span key={severity} className="problem-count" data-severity={severity}>
          {count} {count === 1 ? severity : `${severity}s`}
        </span>
      )
    );
  });
}

export function ProblemsPanel() {
  const problems = useProblems((state) => state.problems);
  return (
    <div className="panel-scroll">
      {problems.length === 0 ? (
        <p className="problems-none">
          <CircleCheck size={14} aria-hidden />
          No problems. The graph is ready to export.
        </p>
      ) : (
        <ul className="problem-list">
          {problems.slice(0, MOST_LISTED).map((problem, index) => (
            <ProblemRow key={index} problem={problem} />
          ))}
        </ul>
      )}
      {problems.length > MOST_LISTED && (
        <p className="problems-none">Fix these to see the other {problems.length - MOST_LISTED}.</p>
      )}
    </div>
  );
}

function ProblemRow({ problem }: { readonly problem: Problem }) {
  const path = useModel((model) =>
    lineageOf(model, problem.node)
      .slice(1)
      .map(({ name }) => name)
      .join(" › "),
  );

  return (
    <li>
      <button type="button" className="problem-row" onClick={() => revealProblem(problem)}>
        <SeverityIcon severity={problem.severity} />
        <span>
          <strong>{path || "Graph"}</strong> {problem.message} <code>{describePath(problem.place)}</code>
        </span>
      </button>
      <QuickFixButtons problem={problem} />
    </li>
  );
}

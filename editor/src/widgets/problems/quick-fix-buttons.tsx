import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { quickFixesFor } from "../../state/quick-fixes/quick-fixes.ts";
import { currentModel } from "../../state/workspace.ts";
import { Button } from "../../ui/controls/button.tsx";
import "./problems.css";

export function QuickFixButtons({ problem }: { readonly problem: Problem }) {
  // Problems are made afresh by every edit that could change their fixes.
  const fixes = quickFixesFor(problem, currentModel());
  if (fixes.length === 0) return null;
  return (
    <div className="problem-fixes">
      {fixes.map(({ label, run }) => (
        // The second click of a double click lands on the fix that has moved into this one's place.
        <Button key={label} onClick={({ detail }) => detail <= 1 && run()}>
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}

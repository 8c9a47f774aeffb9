import type { Problem } from "@animgraph/pipeline/document/locate.ts";
import { documentStore } from "../document/store.ts";
import { Button } from "../ui/controls/button.tsx";
import { curesFor } from "./cures.ts";
import "./problems.css";

export function CureButtons({ problem }: { readonly problem: Problem }) {
  // Problems are made afresh by every edit that could change their cures.
  const cures = curesFor(problem, documentStore.getState().model);
  if (cures.length === 0) return null;
  return (
    <div className="problem-cures">
      {cures.map(({ label, run }) => (
        <Button key={label} onClick={run}>
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}

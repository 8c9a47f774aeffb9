import { use, useEffect, useState } from "react";
import { currentProject, useProject } from "../../state/workspace.ts";
import { PaneContext } from "../../ui/layout/panes.ts";
import { TabPanel } from "../../ui/layout/tab-panel.tsx";
import { CostRanking, formatMicroseconds } from "./cost-ranking.tsx";
import { type CostReport, watchCost } from "./watch-cost.ts";
import "./cost.css";

export function CostPanel() {
  const project = useProject();
  const collapsed = use(PaneContext)?.collapsed;
  return <TabPanel>{!collapsed && <LiveCost key={project.id} />}</TabPanel>;
}

function LiveCost() {
  const [cost, setCost] = useState<CostReport>();
  useEffect(() => {
    // Thrown while rendering, an error reaches the panel's boundary.
    const fail = (error: unknown) =>
      setCost(() => {
        throw error;
      });
    return watchCost(currentProject(), setCost, fail);
  }, []);
  if (!cost) return <p className="panel-note">Measuring one character, with the graph as it plays now…</p>;
  return (
    <div className="cost">
      <Totals cost={cost} />
      <CostRanking cost={cost} />
    </div>
  );
}

function Totals({ cost: { logic, pose, bytes } }: { readonly cost: CostReport }) {
  const whole = logic + pose;
  const characters = (1000 / whole).toLocaleString("en", { maximumSignificantDigits: 2 });
  return (
    <dl className="cost-totals">
      <dt>Per update</dt>
      <dd className="cost-whole">{formatMicroseconds(whole)}</dd>
      <dt data-part="logic">Logic</dt>
      <dd>{formatMicroseconds(logic)}</dd>
      <dt data-part="pose">Pose</dt>
      <dd>{formatMicroseconds(pose)}</dd>
      <dt>Characters in 1 ms</dt>
      <dd className="cost-whole">{whole > 0 ? characters : "–"}</dd>
      <dt>Memory for each</dt>
      <dd>{(bytes / 1000).toFixed(1)} kB</dd>
    </dl>
  );
}

import type { Cost, GraphCost } from "@animgraph/runtime/authoring";

/** How much of the newest measurement is shown. */
const FRESH = 0.35;

function mix(before: Cost, now: Cost): Cost {
  const part = (key: keyof Cost) => before[key] + FRESH * (now[key] - before[key]);
  return { logic: part("logic"), pose: part("pose") };
}

/** A running average, since one second of a coarse clock gives jumpy shares. It starts afresh when other nodes play. */
export function steadied(before: GraphCost | undefined, now: GraphCost): GraphCost {
  const earlier = new Map(before?.nodes.map((node) => [node.path, node]));
  if (!before || earlier.size !== now.nodes.length || now.nodes.some(({ path }) => !earlier.has(path))) return now;
  const nodes = now.nodes
    .map((node) => ({ ...node, ...mix(earlier.get(node.path)!, node) }))
    .sort((a, b) => b.logic + b.pose - (a.logic + a.pose));
  return { ...now, ...mix(before, now), shared: mix(before.shared, now.shared), nodes };
}

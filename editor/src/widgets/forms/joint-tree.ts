import type { Rig } from "@animgraph/runtime";
import { groupBy } from "@animgraph/runtime/authoring";

export interface JointRow {
  readonly name: string;
  readonly depth: number;
}

/** The joints depth first, so that each is followed by all that hang from it. */
export function jointRows(rig: Rig | undefined): JointRow[] {
  const joints = rig?.joints ?? [];
  const children = groupBy(joints.keys(), (index) => joints[index]!.parent);
  const under = (parent: number, depth: number) =>
    (children.get(parent) ?? []).map((index) => ({ index, depth })).reverse();
  const rows: JointRow[] = [];
  const waiting = under(-1, 0);
  for (let joint = waiting.pop(); joint; joint = waiting.pop()) {
    rows.push({ name: joints[joint.index]!.name, depth: joint.depth });
    waiting.push(...under(joint.index, joint.depth + 1));
  }
  return rows;
}

/** The row's joint and all that hang from it. */
export function branchOf(rows: readonly JointRow[], row: JointRow): JointRow[] {
  const start = rows.indexOf(row);
  const end = rows.findIndex(({ depth }, index) => index > start && depth <= row.depth);
  return rows.slice(start, end < 0 ? undefined : end);
}

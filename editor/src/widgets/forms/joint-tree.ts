import type { Rig } from "@animgraph/runtime";

export interface JointRow {
  readonly name: string;
  readonly depth: number;
}

/** The joints depth first, so that each is followed by all that hang from it. */
export function jointRows(rig: Rig | undefined): JointRow[] {
  const children = new Map<number, { index: number; name: string }[]>();
  for (const [index, { name, parent }] of rig?.joints.entries() ?? []) {
    children.set(parent, [...(children.get(parent) ?? []), { index, name }]);
  }
  const under = (parent: number, depth: number) =>
    (children.get(parent) ?? []).map((joint) => ({ ...joint, depth })).reverse();
  const rows: JointRow[] = [];
  const waiting = under(-1, 0);
  for (let joint = waiting.pop(); joint; joint = waiting.pop()) {
    rows.push({ name: joint.name, depth: joint.depth });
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

import type { Rig } from "@animgraph/runtime";

export { morphKeys } from "@animgraph/runtime/authoring";

export function jointNames(rig: Rig): Set<string> {
  return new Set(rig.joints.map(({ name }) => name));
}

import { lineage as upwardFrom } from "../../rig/model-space.ts";
import type { Rig } from "../../rig/rig.ts";

/** The indices of a joint and its ancestors, from the top down. Empty for no joint. */
export function lineage(rig: Rig, joint: number | undefined): number[] {
  return upwardFrom(rig, joint ?? -1).reverse();
}

export function isBelow(rig: Rig, joint: number, ancestor: number): boolean {
  return joint !== ancestor && lineage(rig, joint).includes(ancestor);
}

/** The lowest joint that is, or is above, each of those given. */
export function commonAncestor(rig: Rig, joints: readonly (number | undefined)[]): number | undefined {
  const [first = [], ...others] = joints.filter((joint) => joint !== undefined).map((joint) => lineage(rig, joint));
  return first.findLast((joint) => others.every((line) => line.includes(joint)));
}

/** By joint, whether it is one of `tops` or hangs from one. */
export function subtrees(rig: Rig, tops: Iterable<number | undefined>): boolean[] {
  const [starts, within] = [new Set(tops), [] as boolean[]];
  for (const [joint, { parent }] of rig.joints.entries()) within.push(starts.has(joint) || (within[parent] ?? false));
  return within;
}

export function nameOf(rig: Rig, joint: number | undefined): string | undefined {
  return rig.joints[joint ?? -1]?.name;
}

export function indicesByName(rig: Rig): Map<string, number> {
  return new Map(rig.joints.map(({ name }, index) => [name, index]));
}

import type { Rig } from "@animgraph/runtime";
import { OTHER_MORPHS } from "@animgraph/runtime/authoring";

/** The keys of a mask that stand for morphs on a character. A name that a joint has too is the joint's. */
export function morphKeys(rig: Rig | undefined): Set<string> {
  const keys = new Set(rig?.morphs.map(({ name }) => name)).add(OTHER_MORPHS);
  for (const { name } of rig?.joints ?? []) keys.delete(name);
  return keys;
}

export function jointNames(rig: Rig): Set<string> {
  return new Set(rig.joints.map(({ name }) => name));
}

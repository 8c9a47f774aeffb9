import type { Instance } from "../../graph/instance/instance.ts";
import { inspectRagdoll } from "../../nodes/physics/ragdoll/inspect-ragdoll.ts";

/** The joints that a ragdoll moves now. Those slide and jolt as physics has it, which no change to a clip would fix. */
export function simulatedJoints(instance: Instance): ReadonlySet<number> {
  const { simulated = [], isLoose = false } = inspectRagdoll(instance) ?? {};
  const found = new Set<number>();
  if (simulated.length === 0) return found;
  for (const [joint, { name, parent }] of instance.graph.rig.joints.entries())
    if (isLoose || simulated.includes(name) || found.has(parent)) found.add(joint);
  return found;
}

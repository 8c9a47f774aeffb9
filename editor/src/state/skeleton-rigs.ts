import { filesOfSkeleton } from "@animgraph/pipeline/character/skeleton-entry.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import type { Rig } from "@animgraph/runtime";
import { useClipRigs } from "./workspace.ts";

/** The character, and of the files that share a skeleton the one with most joints. Either may be missing. */
export function useSkeletonRigs(
  settings: JsonObject,
  name: string,
): { character?: Rig | undefined; source?: Rig | undefined } {
  const { rig, files } = useClipRigs();
  const rigs = filesOfSkeleton(settings, name).flatMap((file) => files[file] ?? []);
  return { character: rig, source: rigs.toSorted((a, b) => b.joints.length - a.joints.length)[0] };
}

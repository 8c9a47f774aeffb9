import type { Rig } from "@animgraph/runtime";
import { useStore } from "zustand";
import { characterStore } from "../../character/store.ts";
import type { JsonObject } from "@animgraph/pipeline/document/json.ts";
import { linkedSources } from "../../files/linked/linked-sources.ts";
import { filesOfSkeleton } from "@animgraph/pipeline/character/skeleton-entry.ts";

/** The character, and of the files that share a skeleton the one with most joints. Either may be missing. */
export function useSource(
  settings: JsonObject,
  name: string,
): { character?: Rig | undefined; source?: Rig | undefined } {
  // The whole state, since `loading` changes when a clip file has been read.
  const character = useStore(characterStore).character?.rig;
  const clips = Object.fromEntries(filesOfSkeleton(settings, name).map((file) => [file, { file }]));
  const rigs = Object.values(linkedSources({ clips }, character).files);
  return { character, source: rigs.toSorted((a, b) => b.joints.length - a.joints.length)[0] };
}

import type { Animation, Rig } from "@animgraph/runtime";
import type { JsonObject } from "../document/json.ts";
import { allClipIds, animationOf, type FileRigs, fileOf, storedClip } from "./clip-data.ts";

export interface ListedClip {
  readonly id: string;
  readonly clip: JsonObject;
  readonly animation: Animation | undefined;
}

/** Every clip under the path of its file. The character's come first, under an empty path. */
export function clipsByFile(settings: JsonObject, rig: Rig | undefined, files: FileRigs): [string, ListedClip[]][] {
  const groups = new Map<string, ListedClip[]>();
  for (const id of allClipIds(settings, rig)) {
    const clip = storedClip(settings, id);
    const group = groups.get(fileOf(clip)) ?? [];
    group.push({ id, clip, animation: animationOf(settings, id, rig, files) });
    groups.set(fileOf(clip), group);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

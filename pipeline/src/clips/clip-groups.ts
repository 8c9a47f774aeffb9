import type { Animation, Rig } from "@animgraph/runtime";
import { asObject, type JsonObject } from "../document/json.ts";
import { allClipIds, animationIn, animationOf, type FileRigs, fileOf, storedClip } from "./clip-data.ts";

export interface ListedClip {
  readonly id: string;
  readonly clip: JsonObject;
  readonly animation: Animation | undefined;
}

/** The character's animations that no entry of `clips` plays, and whose names no entry has taken. */
export function unlistedAnimations(settings: JsonObject, rig: Rig | undefined): Animation[] {
  const clips = asObject(settings.clips);
  const own = Object.keys(clips).filter((id) => fileOf(storedClip(settings, id)) === "");
  const played = new Set(own.map((id) => animationIn(rig, storedClip(settings, id).animation ?? id)));
  return (rig?.animations ?? []).filter((animation) => !played.has(animation) && !Object.hasOwn(clips, animation.name));
}

/**
 * Every clip under the path of its file. The character's come first, under an empty path.
 *
 * @param used The names that the graph plays. Any other animation that has a clip is listed as that clip alone.
 */
export function clipsByFile(
  settings: JsonObject,
  rig: Rig | undefined,
  files: FileRigs,
  used: readonly string[],
): [string, ListedClip[]][] {
  const unlisted = unlistedAnimations(settings, rig).map(({ name }) => name);
  const shown = new Set([...Object.keys(asObject(settings.clips)), ...unlisted, ...used]);
  const groups = new Map<string, ListedClip[]>();
  for (const id of allClipIds(settings, rig).filter((each) => shown.has(each))) {
    const clip = storedClip(settings, id);
    const group = groups.get(fileOf(clip)) ?? [];
    group.push({ id, clip, animation: animationOf(settings, id, rig, files) });
    groups.set(fileOf(clip), group);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b));
}

import type { Animation, Rig } from "@animgraph/runtime";
import { groupBy } from "@animgraph/runtime/authoring";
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
  const clips = allClipIds(settings, rig)
    .filter((id) => shown.has(id))
    .map((id) => ({ id, clip: storedClip(settings, id), animation: animationOf(settings, id, rig, files) }));
  return [...groupBy(clips, ({ clip }) => fileOf(clip))].sort(([a], [b]) => a.localeCompare(b));
}

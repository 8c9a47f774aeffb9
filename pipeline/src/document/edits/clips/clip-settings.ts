import { asList, asObject, getKey, type JsonObject, withKey } from "../../json.ts";
import type { Edit } from "../../model.ts";
import { setEntry } from "../settings.ts";

export type MomentList = "events" | "markers";

/** An animation gets its entry in `clips` with its first setting, and loses it with its last. */
export function updateClip(id: string, change: (clip: JsonObject) => unknown): Edit {
  return (model) => {
    const clip = asObject(change(asObject(getKey(model.settings.clips, id))));
    return setEntry("clips", id, Object.keys(clip).length > 0 ? clip : undefined)(model);
  };
}

export function setClipKey(id: string, key: string, value: unknown): Edit {
  return updateClip(id, (clip) => withKey(clip, key, value));
}

export function updateMoments(id: string, list: MomentList, change: (moments: readonly unknown[]) => unknown[]): Edit {
  return updateClip(id, (clip) => {
    const moments = change(asList(clip[list]));
    return withKey(clip, list, moments.length > 0 ? moments : undefined);
  });
}

/** Sets some keys of an event or a marker, and removes those that are undefined. */
export function changeMoment(id: string, list: MomentList, index: number, keys: JsonObject): Edit {
  const changed = (moment: unknown) =>
    Object.entries(keys).reduce((all, [key, value]) => withKey(all, key, value), moment);
  return updateMoments(id, list, (moments) => moments.map((moment, at) => (at === index ? changed(moment) : moment)));
}

export function removeMoment(id: string, list: MomentList, index: number): Edit {
  return updateMoments(id, list, (moments) => moments.toSpliced(index, 1));
}

import type { Animation } from "@animgraph/runtime";
import { spanOf, trimClip } from "../document/edits/clips/clip-trim.ts";
import type { JsonObject } from "../document/json.ts";
import type { Edit } from "../document/model.ts";
import { storedClip } from "./clip-data.ts";

/** Seconds. A shorter wait is an exporter's rounding. */
const SHORTEST_LEAD_IN = 0.001;

/** The shortest decimal that is still the same float32, so that a cut falls exactly on its key. */
function writtenTime(key: number): number {
  const digits = [3, 4, 5, 6, 7, 8].find((count) => Math.fround(Number(key.toPrecision(count))) === key) ?? 9;
  return Number(key.toPrecision(digits));
}

/** The time before which nothing moves, because no track has reached its first key. */
function leadInOf({ tracks, duration }: Animation): number {
  const first = tracks.reduce((least, { times }) => Math.min(least, times.length > 1 ? times[0]! : least), duration);
  return first < duration ? writtenTime(first) : 0;
}

/** How long a clip holds its first pose, after its trim. */
export function leadInLeft(clip: JsonObject, animation: Animation): number {
  const { start, end } = spanOf(clip, animation.duration);
  const leadIn = leadInOf(animation);
  return leadIn < end && leadIn - start >= SHORTEST_LEAD_IN ? leadIn - start : 0;
}

export function extentOf(animation: Animation) {
  return { duration: animation.duration, leadIn: leadInOf(animation) };
}

/** Starts each of the clips on its first key. */
export function trimLeadIns(clips: readonly { readonly id: string; readonly animation: Animation }[]): Edit {
  return (model) =>
    clips.reduce((result, { id, animation }) => {
      const extent = extentOf(animation);
      const { end } = spanOf(storedClip(result.settings, id), animation.duration);
      return trimClip(id, { start: extent.leadIn, end }, extent)(result);
    }, model);
}

/** The times that a cut snaps to: the ends, and the keys of the track that has most. */
export function framesOf({ tracks, duration }: Animation): number[] {
  const densest = tracks.reduce<ArrayLike<number>>(
    (most, { times }) => (times.length > most.length ? times : most),
    [],
  );
  return [...new Set([0, ...Array.from(densest), duration])].map(writtenTime);
}

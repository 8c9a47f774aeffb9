import { asList, asObject, getKey, type JsonObject } from "./json.ts";

export interface CurveKey {
  readonly time: number;
  readonly value: number;
}

/** A curve's keys in order of time, whatever the file holds in their place. */
export function readKeys(stored: unknown): CurveKey[] {
  const numberOf = (value: unknown) => (typeof value === "number" ? value : 0);
  return asList(stored)
    .map(asObject)
    .map((key) => ({ ...key, time: numberOf(key.time), value: numberOf(key.value) }))
    .sort((a, b) => a.time - b.time);
}

/** A clip's curves by name, as the file has them. */
export function curvesOf(clip: unknown): JsonObject {
  return asObject(getKey(clip, "curves"));
}

/** Keys are joined by lines, and the first and last hold their values outwards. Without keys, it is 0. */
export function valueAt(keys: readonly CurveKey[], time: number): number {
  const next = keys.findIndex((key) => key.time > time);
  const [before, after] = next < 0 ? [keys.at(-1)] : [keys[next - 1], keys[next]];
  if (!before || !after) return (before ?? after)?.value ?? 0;
  return before.value + ((after.value - before.value) * (time - before.time)) / (after.time - before.time);
}

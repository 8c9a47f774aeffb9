import type { Animation, Rig } from "@animgraph/runtime";
import { asObject, getKey, type JsonObject } from "../document/json.ts";

/** A clip's entry in the document: empty for an animation that has no settings yet. */
export function storedClip(settings: JsonObject, id: string): JsonObject {
  return asObject(getKey(settings.clips, id));
}

/** The character's animation that a clip plays. Undefined if there is none, or if it is in another file. */
export function animationOf(settings: JsonObject, id: string, rig: Rig | undefined): Animation | undefined {
  const { file, animation = id } = storedClip(settings, id);
  if (file) return undefined;
  return rig?.animations.find(({ name }, index) => animation === name || animation === index);
}

/** The document's clips and the character's animations, by name. */
export function allClipIds(settings: JsonObject, rig: Rig | undefined): string[] {
  const ids = new Set([...Object.keys(asObject(settings.clips)), ...(rig?.animations ?? []).map(({ name }) => name)]);
  return [...ids].sort((a, b) => a.localeCompare(b));
}

export interface Moment {
  readonly name: string;
  readonly time: number;
  readonly end: number | undefined;
}

/** An event or a marker, whatever the file holds in its place. */
export function readMoment(stored: unknown): Moment {
  const { name, time, end } = asObject(stored);
  return {
    name: typeof name === "string" ? name : "",
    time: typeof time === "number" ? time : 0,
    end: typeof end === "number" ? end : undefined,
  };
}

/** Times and speeds are stored to three decimals, which keeps a file readable. */
export function rounded(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}

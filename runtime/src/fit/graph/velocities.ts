import { isObject } from "../../format/document.ts";
import { asList, getKey, type JsonObject, withKey } from "../../format/json.ts";

/** Digits and not decimals, so that a speed survives a scale of 0.001 and the way back. */
const DIGITS = 6;

/** Maps each clip's `velocity`. One that is not three numbers is left for the user to correct. */
export function changeVelocities(
  document: JsonObject,
  change: (velocity: readonly number[], clip: unknown) => readonly number[],
): JsonObject {
  if (!isObject(document.clips)) return document;
  const clips = Object.entries(document.clips).map(([id, clip]) => {
    const velocity = asList(getKey(clip, "velocity"));
    const isValid = velocity.length === 3 && velocity.every((part) => typeof part === "number");
    return [id, isValid ? withKey(clip, "velocity", change(velocity, clip)) : clip];
  });
  return withKey(document, "clips", Object.fromEntries(clips));
}

/** Keeps the feet of clips that are authored in place from sliding when the character's size changes. */
export function scaleVelocities(document: JsonObject, factor: number): JsonObject {
  const scaled = (part: number) => Number((part * factor).toPrecision(DIGITS));
  return factor === 1 ? document : changeVelocities(document, (velocity) => velocity.map(scaled));
}

import { asList, asObject, getKey, type JsonObject, withKey } from "../format/json.ts";

/** Digits and not decimals, so that a speed survives a scale of 0.001 and the way back. */
const DIGITS = 6;

/** Keeps the feet of clips that are authored in place from sliding when the character's size changes. */
export function scaleVelocities(document: JsonObject, factor: number): JsonObject {
  if (factor === 1 || document.clips === undefined) return document;
  const scaled = (part: unknown) => (typeof part === "number" ? Number((part * factor).toPrecision(DIGITS)) : part);
  const clips = Object.entries(asObject(document.clips)).map(([id, clip]) => {
    const velocity = asList(getKey(clip, "velocity"));
    return [id, velocity.length > 0 ? withKey(clip, "velocity", velocity.map(scaled)) : clip];
  });
  return withKey(document, "clips", Object.fromEntries(clips));
}

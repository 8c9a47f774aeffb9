import { asList, asObject, getKey, withKey } from "../../json.ts";
import type { Edit } from "../../model.ts";
import { setEntry } from "../settings.ts";

/** Digits and not decimals, so that a speed survives a scale of 0.001 and the way back. */
const DIGITS = 6;

/** Keeps the feet of clips that are authored in place from sliding when the character's size changes. */
export function scaleVelocities(factor: number): Edit {
  const scaled = (part: unknown) => (typeof part === "number" ? Number((part * factor).toPrecision(DIGITS)) : part);
  return (model) =>
    Object.entries(asObject(model.settings.clips)).reduce((result, [id, clip]) => {
      const velocity = asList(getKey(clip, "velocity"));
      if (velocity.length === 0 || factor === 1) return result;
      return setEntry("clips", id, withKey(clip, "velocity", velocity.map(scaled)))(result);
    }, model);
}

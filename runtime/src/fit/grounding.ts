import type { ClipData } from "../format/document.ts";
import type { Rig } from "../rig/rig.ts";
import { readBody } from "./body/read-body.ts";

const OFF_THE_FLOOR = /jump|fall|air|fly|swim|climb|hang|sit|lie|driv|rid/i;
const LEAVES_THE_FLOOR = /run|jog|sprint|dodge|roll|hop|crawl/i;

/** Some exports keep rotations only, so that a character who bends its knees lifts its feet. */
function lacksHipHeight(source: Rig): boolean {
  const { hips } = readBody(source);
  const rest = source.joints[hips ?? -1]?.bind.t;
  if (!rest) return false;
  const tolerance = 1e-4 * Math.hypot(...rest);
  return source.animations.every(({ tracks }) =>
    tracks
      .filter(({ channel, target }) => channel === "translation" && target === hips)
      .every(({ values }) => values.every((value, at) => Math.abs(value - (rest[at % 3] ?? 0)) <= tolerance)),
  );
}

/** A retargeted clip's `grounding`. Undefined where the file's own heights can be trusted; else it goes by the clip's name. */
export function guessGrounding(source: Rig, name: string): ClipData["grounding"] {
  if (!lacksHipHeight(source) || OFF_THE_FLOOR.test(name)) return undefined;
  return LEAVES_THE_FLOOR.test(name) ? "lowest" : "always";
}

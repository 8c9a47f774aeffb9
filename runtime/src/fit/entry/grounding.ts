import type { ClipData } from "../../format/document.ts";
import { remembered } from "../../rig/remembered.ts";
import type { Rig } from "../../rig/rig.ts";
import { readBody } from "../body/read-body.ts";
import { isOffTheFloor, leavesTheFloor } from "../check/clip-kinds.ts";
import { figureOf, ON_THE_FLOOR } from "../check/figure.ts";
import { measureOwnClips } from "../check/measure-own.ts";
import { guessStance } from "../guess/stance.ts";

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

/** Whether the file's clips have a floor of their own: none is on the standing pose's, and one walks. */
function missesFloor(source: Rig): boolean {
  const figure = figureOf(source, guessStance(source));
  const clips = figure ? measureOwnClips(source, figure).filter(({ name }) => !isOffTheFloor(name)) : [];
  return clips.every(({ clearance }) => Math.abs(clearance) > ON_THE_FLOOR) && clips.some(({ travel }) => travel);
}

const flaws = remembered<"no-height" | "no-floor" | undefined>();

/** A retargeted clip's `grounding`. Undefined where the file's own heights can be trusted; else it goes by the clip's name. */
export function guessGrounding(source: Rig, name: string): ClipData["grounding"] {
  const flaw = flaws(source, "", () => {
    if (lacksHipHeight(source)) return "no-height";
    return missesFloor(source) ? "no-floor" : undefined;
  });
  if (!flaw || isOffTheFloor(name)) return undefined;
  return flaw === "no-floor" || leavesTheFloor(name) ? "lowest" : "always";
}

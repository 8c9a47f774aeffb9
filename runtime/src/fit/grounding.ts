import type { ClipData, Rig } from "@animgraph/runtime";
import { setClipKey } from "@animgraph/pipeline/document/edits/clips/clip-settings.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import type { Edit } from "@animgraph/pipeline/document/model.ts";
import { readBody } from "./body/read-body.ts";
import type { RigFile } from "@animgraph/pipeline/clips/clip-names.ts";
import { clipsOfFile } from "@animgraph/pipeline/character/fit-clips.ts";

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

/** Undefined where the file's own heights can be trusted. Otherwise the clip's name is all there is to go by. */
export function guessGrounding(source: Rig, name: string): ClipData["grounding"] {
  if (!lacksHipHeight(source) || OFF_THE_FLOOR.test(name)) return undefined;
  return LEAVES_THE_FLOOR.test(name) ? "lowest" : "always";
}

/** Guesses the grounding of a file's retargeted clips. */
export function groundClips({ path, rig }: RigFile): Edit {
  return (model) =>
    clipsOfFile(model.settings, path)
      .filter(([, clip]) => getKey(clip, "skeleton") !== undefined && getKey(clip, "grounding") === undefined)
      .reduce((result, [id]) => setClipKey(id, "grounding", guessGrounding(rig, id))(result), model);
}

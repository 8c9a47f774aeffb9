import type { Rig } from "@animgraph/runtime";
import { nameWords, rootMotionVelocity, storedScale, storedStance } from "@animgraph/runtime/fit";
import { type FileRigs, fileOf, lengthOf } from "../clips/clip-data.ts";
import { clipsByFile, type ListedClip } from "../clips/clip-groups.ts";
import type { JsonObject } from "../document/json.ts";

/** In seconds. A shorter clip is a pose. A longer one is a take, even if it ends where it began. */
const [SHORTEST, LONG] = [0.2, 10];

/** Matching sees only hips and feet, so it would play these for any walk that they resemble. */
const OTHER_ACTION =
  /\b(crouch|crawl|sneak|jump|fall|land|roll|dodge|attack|lunge|slash|punch|kick|death|get ?up|swim|climb|push)/i;
const STANDS = /\b(idle|stand|standing)\b/i;

const says = (pattern: RegExp, { id }: ListedClip) => pattern.test(nameWords(id).join(" "));

function ownLocomotion(clips: readonly ListedClip[], settings: JsonObject, rig: Rig): ListedClip[] {
  const travels = ({ clip, animation }: ListedClip) =>
    clip.velocity !== undefined ||
    lengthOf(clip, animation!) >= LONG ||
    rootMotionVelocity(rig, animation!, storedStance(settings), storedScale(settings)) !== undefined;
  // The idle with the shortest name is the one that holds no torch or sword.
  const [idle] = clips.filter((each) => says(STANDS, each)).sort((a, b) => a.id.length - b.id.length);
  return clips.filter((each) => each === idle || travels(each));
}

/** The clips to match among: those from other files, or else the character's own that travel or stand. */
export function likelyTakes(settings: JsonObject, rig: Rig, files: FileRigs): string[] {
  const whole = clipsByFile(settings, rig, files, [])
    .flatMap(([, clips]) => clips)
    .filter(({ clip, animation }) => animation && clip.additive === undefined && lengthOf(clip, animation) >= SHORTEST);
  const borrowed = whole.filter(({ clip }) => fileOf(clip) !== "");
  const isPlain = (each: ListedClip) => !says(OTHER_ACTION, each);
  // A folder of nothing but crouching is meant to be matched.
  const takes = borrowed.some(isPlain) ? borrowed.filter(isPlain) : borrowed;
  return (takes.length > 0 ? takes : ownLocomotion(whole.filter(isPlain), settings, rig)).map(({ id }) => id);
}

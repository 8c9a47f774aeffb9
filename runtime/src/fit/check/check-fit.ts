import { type Diagnostic, quote } from "../../format/diagnostics.ts";
import { asObject } from "../../format/json.ts";
import type { Clip } from "../../graph/clips/clip-library.ts";
import type { Rig } from "../../rig/rig.ts";
import { spreadOver } from "../../rig/standing/moments.ts";
import { readBody } from "../body/read-body.ts";
import { borrowedClips, fitSettings } from "./borrowed-clips.ts";
import { checkCharacter } from "./check-character.ts";
import { plainest } from "./clip-kinds.ts";
import { type Figure, figureOf } from "./figure.ts";
import { badFit, heightInWords } from "./fit-words.ts";
import { type Fault, faultsOf, measureClips } from "./judge-borrowed.ts";
import { guessStance, stanceKeys } from "../guess/stance.ts";

/** For each entry of `skeletons`. */
const MOST_FILES = 6;
const CLIPS_A_FILE = 3;

function groupBy(clips: readonly Clip[], keyOf: (clip: Clip) => string): Clip[][] {
  const groups = new Map<string, Clip[]>();
  for (const clip of clips) {
    if (!groups.has(keyOf(clip))) groups.set(keyOf(clip), []);
    groups.get(keyOf(clip))!.push(clip);
  }
  return [...groups.values()];
}

function sampleOf(clips: readonly Clip[]): Clip[] {
  const idOf = ({ id }: Clip) => id;
  const files = spreadOver(
    groupBy(clips, ({ settings }) => settings.file),
    MOST_FILES,
  );
  return [...new Set([...plainest(clips, idOf, CLIPS_A_FILE), ...files.flatMap((each) => plainest(each, idOf, 1))])];
}

function footName(character: Rig, foot: number): string {
  const { legs } = readBody(character);
  return legs.length === 2 ? `${legs[foot]!.side} foot` : `foot ${quote(character.joints[legs[foot]!.foot]!.name)}`;
}

function finding(fault: Fault, character: Rig, legMetres: number): string {
  switch (fault.kind) {
    case "lies":
      return `the character lies down, ${Math.round(fault.degrees)}° from upright`;
    case "turned":
      return `the character faces ${Math.round(fault.degrees)}° away from forward`;
    case "crossed":
      return "the arms follow one side of the source and the legs the other";
    case "bone":
      return `the ${fault.part} points ${Math.round(fault.degrees)}° away from the source's`;
    default:
      return `the ${footName(character, fault.foot)} ${fault.height > 0 ? "stays" : "sinks"} ${heightInWords(fault.height * legMetres)}`;
  }
}

/** The setting that would fix a fault, and what to do with it. */
function remedy(fault: Fault, { id, source, settings }: Clip, character: Rig): [Diagnostic["path"], string] {
  const entry = ["skeletons", settings.skeleton];
  const retargeting = source.fit?.retargeting;
  if (settings.skeleton === "") return [["clips", id, "skeleton"], "Give the clip a skeleton, which retargets it."];
  if (!retargeting) return [[...entry, "retarget"], "Turn Retarget on."];
  if (fault.kind === "crossed")
    return [[...entry, "joints"], "Swap the left and right matches of the arms, or of the legs."];
  if (fault.kind === "lies")
    return [[...entry, "up"], "Set the skeleton's Up to the axis that points up in the clip's file."];
  if (fault.kind === "turned")
    return [[...entry, "facing"], "Set the skeleton's Facing to the way that the clip faces in its file."];
  if (fault.kind === "grounding")
    return [["clips", id, "grounding"], "Choose a Grounding, unless the clip is meant to be off the floor."];
  if (fault.kind !== "bone")
    return [
      [...entry, retargeting.hips < 0 ? "hips" : "feet"],
      "Check the skeleton's Hips and Feet, and the matches of the legs.",
    ];
  const { name } = character.joints[fault.joint]!;
  return !fault.isMatched
    ? [[...entry, "joints", name], `Match ${quote(name)} to a joint of the source.`]
    : [[...entry, "limbs"], `Check that Limbs has the upper arms and thighs, and the match of ${quote(name)}.`];
}

function checkClips(character: Rig, figure: Figure, clips: readonly Clip[], scale: number): Diagnostic[] {
  return faultsOf(measureClips(character, figure, sampleOf(clips))).map((fault) => {
    const [path, advice] = remedy(fault, clips.find(({ id }) => id === fault.id)!, character);
    return badFit(path, `In ${quote(fault.id)}, ${finding(fault, character, figure.leg * scale)}. ${advice}`);
  });
}

/** What the reading of the body is unsure of, while the document's `up` and `facing` are only what was guessed. */
function doubtsOf(document: unknown, character: Rig): Diagnostic[] {
  const [{ up, facing }, guess] = [asObject(document), stanceKeys(guessStance(character))];
  if (up !== guess.up || facing !== guess.facing) return [];
  const advice = "Check the character's Up and Facing, and its joint matches.";
  return readBody(character).doubts.map((doubt) => badFit(["facing"], `${doubt} ${advice}`));
}

/**
 * Plays a few of a document's clips, and warns of what measures badly: a character that lies down, floats or walks
 * backward, and limbs that do not point as the source's do. Each path leads to the setting that would fix it.
 *
 * @param files The rigs of the files that the document's clips name, under the paths that it gives them.
 */
export function checkFit(
  document: unknown,
  character: Rig,
  files: Readonly<Record<string, Rig>> = {},
): readonly Diagnostic[] {
  const settings = fitSettings(document);
  const [own, figure] = [checkCharacter(character, settings, settings.scale), figureOf(character, settings)];
  // No clip can fit a character that is the wrong way round.
  if (!figure || own.some(({ path }) => path[0] === "up" || path[0] === "facing")) return own;
  const entries = groupBy(borrowedClips(character, settings, files), (clip) => clip.settings.skeleton);
  return [
    ...own,
    ...doubtsOf(document, character),
    ...entries.flatMap((clips) => checkClips(character, figure, clips, settings.scale)),
  ];
}

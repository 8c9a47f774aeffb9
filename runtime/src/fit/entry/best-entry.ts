// Chooses between candidates for an entry of `skeletons` by playing them.
import type { SkeletonData } from "../../format/document.ts";
import type { Rig } from "../../rig/rig.ts";
import { median } from "../../rig/standing/moments.ts";
import { borrowedClips, fitSettings } from "../check/borrowed-clips.ts";
import { FACINGS, UPS } from "../check/check-character.ts";
import { isNotForward, plainest } from "../check/clip-kinds.ts";
import { figureOf } from "../check/figure.ts";
import { faultsOf, measureClips } from "../check/judge-borrowed.ts";
import { movingAnimations } from "../check/measure-own.ts";
import { guessGrounding } from "./grounding.ts";
import { guessStance, type Stance, stanceKeys } from "../guess/stance.ts";

const MOST_CLIPS = 2;
/** In degrees. Past this, another quarter turn is nearer. */
const NEAREST_FACING = 45;

/**
 * The first of some entries that plays with no fault, or else the one with the fewest.
 *
 * @param known How the source stands. If that is not known, and its guess plays badly, the other stances are tried.
 */
export function bestEntry(
  character: Rig,
  source: Rig,
  entries: readonly SkeletonData[],
  known: Stance | undefined,
): SkeletonData {
  const [ownStance, guessed] = [guessStance(character), known ?? guessStance(source)];
  const figure = figureOf(character, ownStance);
  const animations = plainest(movingAnimations(source), ({ name }) => name, MOST_CLIPS);
  if (!figure || animations.length === 0 || (known && entries.length === 1))
    return { ...entries[0], ...stanceKeys(guessed) };
  const clips = Object.fromEntries(
    animations.map(({ name }) => [
      name,
      { file: "source", skeleton: "tried", grounding: guessGrounding(source, name) },
    ]),
  );

  const play = (entry: SkeletonData, stance: Stance) => {
    const tried = { ...entry, ...stanceKeys(stance) };
    const settings = fitSettings({ ...ownStance, clips, skeletons: { tried } });
    const measured = measureClips(character, figure, borrowedClips(character, settings, { source }));
    const faults = faultsOf(measured).map(({ kind }) => kind);
    const starts = measured.flatMap(({ id, turns, roams }) => (roams || isNotForward(id) ? [] : (turns[0] ?? [])));
    const turn = median(starts) ?? 0;
    // A file with no standing pose has only the start of its clips to show where it faces.
    const isTurned =
      faults.includes("turned") || (turn > NEAREST_FACING && measured.some(({ sourceStands }) => !sourceStands));
    const tilt = Math.min(...measured.map((clip) => clip.tilt));

    return { entry, stance, tried, faults, isTurned, turn, tilt };
  };

  let best = play(entries[0]!, guessed);
  if (!known && best.faults.includes("lies"))
    best = UPS.map((up) => play(best.entry, { ...best.stance, up })).sort((a, b) => a.tilt - b.tilt)[0]!;
  if (!known && best.isTurned)
    best = FACINGS.map((facing) => play(best.entry, { ...best.stance, facing })).sort((a, b) => a.turn - b.turn)[0]!;
  for (const entry of best.faults.length > 0 ? entries.slice(1) : []) {
    const other = play(entry, best.stance);
    if (other.faults.length < best.faults.length) best = other;
  }
  return best.tried;
}

import type { Rig } from "@animgraph/runtime";
import { setCharacter, setSetting, withSettings } from "../../document/edits/settings.ts";
import { getKey, type JsonObject, withInnerKey } from "../../document/json.ts";
import type { Edit, Model } from "../../document/model.ts";
import { clipFilePaths, namedCharacter } from "../../files/project.ts";
import { nameOwnClips } from "../add-clips.ts";
import type { RigFile } from "../clip-names.ts";
import { fitClipFile, type KnownSkeleton, skeletonOfFile } from "../fit-clips.ts";
import { guessSettings, storedScale } from "../guess-settings.ts";
import { filesOfSkeleton, skeletonNames } from "../skeleton-entry.ts";
import { guessScale, guessStance, legLength, sizeOf, storedStance } from "../stance.ts";
import { carryClips, scaleVelocities } from "./carry-clips.ts";
import { type Carried, carryJoints } from "./carry-joints.ts";

export interface CharacterChange {
  /** Undefined while the graph's character is missing. */
  readonly former: RigFile | undefined;
  readonly next: RigFile;
  /** The rig of a clip file that the document names, if it is at hand. */
  readonly rigAt: (path: string) => Rig | undefined;
}

function inTurn(model: Model, edits: readonly Edit[]): Model {
  return edits.reduce((result, each) => each(result), model);
}

/** Puts another character under a graph, so that the graph plays on it as it did on the former. */
export function changeCharacter(model: Model, change: CharacterChange): Carried {
  const { former, next } = change;
  const settle = [setCharacter(next.path), guessSettings(next.rig)];
  if (!former)
    return { model: inTurn(model, [...settle, refit(model.settings, change), nameOwnClips(next)]), lost: [] };

  // A graph that names no character only borrowed the former, so its settings are not that one's.
  const wasNamed = namedCharacter(model.settings) !== undefined;
  const forget = wasNamed ? ["scale", "up", "facing"].map((key) => setSetting(key, undefined)) : [];
  const carried = carryJoints(model, former.rig, next.rig);
  const settled = inTurn(carried.model, [...forget, ...settle, carryClips(former, next)]);
  const formerScale = wasNamed ? storedScale(model.settings) : guessScale(former.rig);
  const growth = (sizeRatio(next.rig, former.rig) * storedScale(settled.settings)) / formerScale;
  const rest = [refit(model.settings, change), scaleVelocities(wasNamed ? growth : 1), nameOwnClips(next)];
  return { model: inTurn(settled, rest), lost: carried.lost };
}

/** Stride follows the length of the legs, as it does in retargeting. */
function sizeRatio(next: Rig, former: Rig): number {
  const measure = [legLength, sizeOf].find((each) => each(next) > 0 && each(former) > 0);
  return measure ? measure(next) / measure(former) : 1;
}

/** Guesses every clip file's skeleton again, under its old name. How each file stands is as true as it was. */
function refit(before: JsonObject, { former, next, rigAt }: CharacterChange): Edit {
  const formerStance = former && (namedCharacter(before) ? storedStance(before) : guessStance(former.rig));
  const known = (path: string): KnownSkeleton => {
    const name = skeletonOfFile(before, path);
    if (name !== undefined) return { name, stance: storedStance(getKey(before.skeletons, name)) };
    return path === former?.path ? { stance: formerStance } : {};
  };
  const rigOf = (path: string) => (path === former?.path ? former.rig : rigAt(path));
  return (model) => {
    const outdated = skeletonNames(model.settings).filter((name) => filesOfSkeleton(model.settings, name).every(rigOf));
    const cleared = outdated.reduce((all, name) => withInnerKey(all, "skeletons", name, undefined), model.settings);
    const fits = clipFilePaths(cleared).flatMap((path) => {
      const rig = rigOf(path);
      return rig ? fitClipFile(path, rig, next.rig, known(path)) : [];
    });
    return inTurn(withSettings(model, cleared), fits);
  };
}

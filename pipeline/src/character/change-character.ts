import type { Rig } from "@animgraph/runtime";
import { compileTolerant } from "@animgraph/runtime/authoring";
import { guessSettings, strideRatio } from "@animgraph/runtime/fit";
import type { RigFile } from "../clips/clip-names.ts";
import { toDocument } from "../document/convert.ts";
import { scaleVelocities } from "../document/edits/clips/velocities.ts";
import { setCharacter, setSetting, withSettings } from "../document/edits/settings.ts";
import { getKey, type JsonObject, withInnerKey } from "../document/json.ts";
import { applyEdits, type Edit, type Model } from "../document/model.ts";
import { jointNames } from "../document/morph-keys.ts";
import { clipFilePaths, namedCharacter, storedScale, storedStance } from "../document/stored-settings.ts";
import { nameOwnClips } from "./add-clips.ts";
import { type CarriedClips, carryClips, type PlacedFile } from "./carry-clips.ts";
import { type Carried, carryJoints } from "./carry-joints.ts";
import { fitClipFile, type KnownSkeleton, skeletonOfFile } from "./fit-clips.ts";
import { fillSettings } from "./guess-settings.ts";
import { filesOfSkeleton, skeletonNames } from "./skeleton-entry.ts";

export interface CharacterChange {
  /** Undefined while the graph's character is missing. */
  readonly former: RigFile | undefined;
  readonly next: RigFile;
  /** The rig of a clip file that the document names, if it is at hand. */
  readonly rigAt: (path: string) => Rig | undefined;
}

function placed(file: RigFile, settings: JsonObject): PlacedFile {
  return { ...file, stance: storedStance(settings), scale: storedScale(settings) };
}

/** Puts another character under a graph, so that the graph plays on it as it did on the former. */
export function changeCharacter(model: Model, { former, next, rigAt }: CharacterChange): Carried & CarriedClips {
  const settle = [setCharacter(next.path), fillSettings(next.rig)];
  if (!former) {
    const edits = [...settle, refit(model.settings, undefined, next.rig, rigAt), nameOwnClips(next)];
    return { model: applyEdits(model, edits), lost: [], replaced: [] };
  }

  // A graph that names no character only borrowed the former, so its settings are not that one's.
  const wasNamed = namedCharacter(model.settings) !== undefined;
  const was = placed(former, wasNamed ? model.settings : guessSettings(former.rig));
  const forget = wasNamed ? ["scale", "up", "facing"].map((key) => setSetting(key, undefined)) : [];
  const joints = carryJoints(model, former.rig, next.rig);
  const settled = applyEdits(joints.model, [...forget, ...settle]);
  const is = placed(next, settled.settings);
  const clips = carryClips(settled, was, is);
  const growth = wasNamed ? (strideRatio(next.rig, former.rig) * is.scale) / was.scale : 1;
  const rest = [refit(model.settings, was, next.rig, rigAt), scaleVelocities(growth), nameOwnClips(next)];
  return { model: applyEdits(clips.model, rest), lost: joints.lost, replaced: clips.replaced };
}

/** Follows a character that was exported again with joints renamed or removed. Undefined if the graph misses none. */
export function followExport(
  model: Model,
  { former, next, rigAt }: CharacterChange,
): (Carried & CarriedClips) | undefined {
  const kept = jointNames(next.rig);
  if (!former || former.rig.joints.every(({ name }) => kept.has(name))) return undefined;
  // The former may be a namesake from another project, and the graph made for this one all along.
  const { graph, diagnostics } = compileTolerant(toDocument(model), next.rig);
  graph.dispose();
  if (!diagnostics.some(({ code }) => code === "unknown-joint")) return undefined;
  const joints = carryJoints(model, former.rig, next.rig);
  return { model: refit(model.settings, undefined, next.rig, rigAt)(joints.model), lost: joints.lost, replaced: [] };
}

/** Guesses every clip file's skeleton again, under its old name. How each file stands is as true as it was. */
function refit(
  before: JsonObject,
  former: PlacedFile | undefined,
  character: Rig,
  rigAt: CharacterChange["rigAt"],
): Edit {
  const known = (path: string): KnownSkeleton => {
    const name = skeletonOfFile(before, path);
    if (name !== undefined) return { name, stance: storedStance(getKey(before.skeletons, name)) };
    return path === former?.path ? { stance: former.stance } : {};
  };
  const rigOf = (path: string) => (path === former?.path ? former.rig : rigAt(path));
  return (model) => {
    const outdated = skeletonNames(model.settings).filter((name) => filesOfSkeleton(model.settings, name).every(rigOf));
    const cleared = outdated.reduce((all, name) => withInnerKey(all, "skeletons", name, undefined), model.settings);
    const fits = clipFilePaths(cleared).flatMap((path) => {
      const rig = rigOf(path);
      return rig ? fitClipFile(path, rig, character, known(path)) : [];
    });
    return applyEdits(withSettings(model, cleared), fits);
  };
}

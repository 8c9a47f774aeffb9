import type { Rig, SkeletonData } from "@animgraph/runtime";
import { guessSkeleton, isSameSkeleton, type Stance } from "@animgraph/runtime/fit";
import { fileTitle } from "../clips/clip-names.ts";
import { setEntry, withSettings } from "../document/edits/settings.ts";
import { asObject, getKey, type JsonObject, sameJson, withInnerKey, withKey } from "../document/json.ts";
import { applyEdits, type Edit, type Model } from "../document/model.ts";
import { freeName } from "../document/names.ts";
import { storedStance } from "../document/stored-settings.ts";
import { cleanPath } from "../files/paths.ts";
import { filesOfSkeleton, skeletonNames, storedMatch, updateSkeleton } from "./skeleton-entry.ts";

/** An entry that agrees with this share of a guess is for the same skeleton. The rest are the user's corrections. */
const AGREEMENT = 0.7;

export function clipsOfFile(settings: JsonObject, path: string): [id: string, clip: unknown][] {
  return Object.entries(asObject(settings.clips)).filter(([, clip]) => {
    const file = getKey(clip, "file");
    return typeof file === "string" && cleanPath(file) === cleanPath(path);
  });
}

/** The `skeletons` entry that a file's clips go through, if any. */
export function skeletonOfFile(settings: JsonObject, path: string): string | undefined {
  return clipsOfFile(settings, path)
    .map(([, clip]) => getKey(clip, "skeleton"))
    .find((name) => typeof name === "string");
}

/** What is known of a file's skeleton from before, in place of a guess. */
export interface KnownSkeleton {
  readonly name?: string | undefined;
  readonly stance?: Stance | undefined;
}

/**
 * Makes the clips that name a file fit the character: through the `skeletons` entry that suits the file, or a newly
 * guessed one, or none where the skeletons are the same. An entry that this leaves unused is removed.
 */
export function fitClipFile(path: string, source: Rig, character: Rig, known: KnownSkeleton = {}): Edit {
  return (model) => {
    const { settings } = model;
    if (clipsOfFile(settings, path).length === 0) return model;
    if (isSameSkeleton(character, source)) return assign(model, path, undefined);
    const guess = guessSkeleton(character, source, known.stance);
    const guessed = [...storedMatch(guess, character, source)];
    const current = skeletonOfFile(settings, path);
    const suits = (name: string) => {
      const entry = getKey(settings.skeletons, name);
      const match = storedMatch(entry, character, source);
      const agreed = guessed.filter(([joint, found]) => match.get(joint) === found).length;
      const standsAlike = name === current || sameJson(storedStance(entry), storedStance(guess));
      return standsAlike && (guessed.length > 0 ? agreed >= AGREEMENT * guessed.length : sameJson(entry, guess));
    };
    const names = skeletonNames(settings);
    const shared = [...names.filter((name) => name === current), ...names].find(suits);
    const name = shared ?? freeName(known.name ?? skeletonTitle(path, source), names);
    const write = updateSkeleton(name, (entry) => (shared === undefined ? guess : withMoreMatches(entry, guess)));
    return assign(write(model), path, name);
  };
}

/** A later file may have joints that the first lacked. */
function withMoreMatches(entry: JsonObject, guess: SkeletonData): JsonObject {
  return Object.entries(asObject(guess.joints))
    .filter(([joint, found]) => found !== "" && getKey(entry.joints, joint) === undefined)
    .reduce((result, [joint, found]) => withInnerKey(result, "joints", joint, found), entry);
}

/** Many files share an entry, so the joints' namespace names it better than the first file does. */
function skeletonTitle(path: string, source: Rig): string {
  const namespace = source.joints.map(({ name }) => name.split(":").at(-2)).find(Boolean);
  return namespace ?? fileTitle(path);
}

function assign(model: Model, path: string, name: string | undefined): Model {
  const clips = clipsOfFile(model.settings, path);
  const entries = clips.map(([id, clip]) => setEntry("clips", id, withKey(clip, "skeleton", name)));
  const assigned = applyEdits(model, entries);
  const unused = clips
    .map(([, clip]) => getKey(clip, "skeleton"))
    .filter((former) => typeof former === "string")
    .filter((former) => filesOfSkeleton(assigned.settings, former).length === 0);
  const settings = unused.reduce((all, each) => withInnerKey(all, "skeletons", each, undefined), assigned.settings);
  return withSettings(assigned, settings);
}

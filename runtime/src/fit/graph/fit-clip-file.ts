import type { SkeletonData } from "../../format/document.ts";
import { asObject, freeName, getKey, type JsonObject, sameJson, withInnerKey, withKey } from "../../format/json.ts";
import { linkedFiles } from "../../format/linked-files.ts";
import type { Rig } from "../../rig/rig.ts";
import { isSameSkeleton } from "../../rig/same-skeleton.ts";
import { onlyRoams } from "../check/roaming.ts";
import { guessSkeleton } from "../entry/skeleton.ts";
import type { Stance } from "../guess/stance.ts";
import { clipsOfFile, filesOfSkeleton, skeletonOfFile, storedMatch, storedStance } from "./stored.ts";

/** An entry that agrees with this share of a guess is for the same skeleton. The rest are the user's corrections. */
const AGREEMENT = 0.7;

/** A file of clips, under the path that the document gives it. */
export interface ClipFile {
  readonly path: string;
  readonly rig: Rig;
  /** How it stands, where that is known. */
  readonly stance?: Stance | undefined;
}

/** Whether an entry was made for this file's skeleton, so that the two may share it and the user's corrections. */
function suits(entry: unknown, guess: SkeletonData, character: Rig, source: Rig): boolean {
  const [guessed, match] = [storedMatch(guess, character, source), storedMatch(entry, character, source)];
  if (guessed.size === 0) return sameJson(entry, guess);
  const listed = (joint: string) => getKey(getKey(entry, "joints"), joint);
  const isListed = (joint: string) => listed(joint) !== undefined;
  const unmatched = [...guessed.keys()].filter((joint) => !match.has(joint) && listed(joint) !== "");
  const agreed = [...guessed.keys()].filter((joint) => match.get(joint) === guessed.get(joint));
  // A name that this file lacks, or a namesake that the guess refuses, shows another skeleton.
  if (unmatched.some(isListed) || [...match].some(([joint, found]) => !isListed(joint) && guessed.get(joint) !== found))
    return false;
  // Unrelated skeletons may both have most of the character's names, so only listed matches justify adding more.
  return (unmatched.length > 0 ? agreed.filter(isListed) : agreed).length >= AGREEMENT * guessed.size;
}

/** A later file may have joints that the first lacked. */
function withMoreMatches(entry: unknown, guess: SkeletonData): JsonObject {
  return Object.entries(asObject(guess.joints))
    .filter(([joint, found]) => found !== "" && getKey(getKey(entry, "joints"), joint) === undefined)
    .reduce((result, [joint, found]) => withInnerKey(result, "joints", joint, found), asObject(entry));
}

/** Many files share an entry, so the joints' namespace names it better than the first file does. */
function skeletonTitle({ path, rig }: ClipFile): string {
  const namespace = rig.joints.map(({ name }) => name.split(":").at(-2)).find(Boolean);
  return namespace ?? (path.replace(/^.*[/\\]|(@.*|\.\w+)$/g, "") || "Skeleton");
}

function assign(document: JsonObject, path: string, name: string | undefined): JsonObject {
  const clips = clipsOfFile(document, path);
  const changed = Object.fromEntries(clips.map(([id, clip]) => [id, withKey(clip, "skeleton", name)]));
  const assigned = withKey(document, "clips", { ...asObject(document.clips), ...changed });
  return [...new Set(clips.map(([, clip]) => getKey(clip, "skeleton")))]
    .filter((former) => typeof former === "string")
    .filter((former) => filesOfSkeleton(assigned, former).length === 0)
    .reduce((result, unused) => withInnerKey(result, "skeletons", unused, undefined), assigned);
}

/**
 * Makes the clips that name a file fit the character: through the `skeletons` entry that suits the file, or a newly
 * guessed one, or none where the skeletons are the same. An entry that this leaves unused is removed.
 */
export function fitClipFile(document: JsonObject, file: ClipFile, character: Rig): JsonObject {
  const { path, rig, stance } = file;
  if (clipsOfFile(document, path).length === 0) return document;
  if (isSameSkeleton(character, rig)) return assign(document, path, undefined);
  const [guess, current] = [guessSkeleton(character, rig, stance), skeletonOfFile(document, path)];
  const names = Object.keys(asObject(document.skeletons)).sort();
  // A biped is turned to face forward by its hips, so takes that go their own ways can do with any facing.
  const { up, facing } = storedStance(guess);
  const isFacingFree = stance === undefined && guess.feet?.length === 2 && onlyRoams(rig, up);
  const shared = [...names.filter((name) => name === current), ...names].find((name) => {
    const entry = getKey(document.skeletons, name);
    const stored = storedStance(entry);
    const standsAlike = name === current || (stored.up === up && (isFacingFree || stored.facing === facing));
    return standsAlike && suits(entry, guess, character, rig);
  });
  const isFree = current !== undefined && !names.includes(current);
  const name = shared ?? (isFree ? current : freeName(skeletonTitle(file), names));
  const entry = shared === undefined ? guess : withMoreMatches(getKey(document.skeletons, name), guess);
  return assign(withInnerKey(document, "skeletons", name, entry), path, name);
}

/**
 * Guesses every clip file's skeleton again for another character, under its old name.
 *
 * @param fileAt Gives a file that the document names, if it is at hand.
 */
export function refitClipFiles(
  document: JsonObject,
  character: Rig,
  fileAt: (path: string) => Omit<ClipFile, "path"> | undefined,
): JsonObject {
  const files = linkedFiles({ clips: document.clips }).clipFiles.flatMap((path) => {
    const [file, name] = [fileAt(path), skeletonOfFile(document, path)];
    // How a file stands is as true as it was.
    const stance = name === undefined ? file?.stance : storedStance(getKey(document.skeletons, name));
    return file ? { path, rig: file.rig, stance } : [];
  });
  const cleared = Object.keys(asObject(document.skeletons))
    .filter((name) => filesOfSkeleton(document, name).every(fileAt))
    .reduce((result, name) => withInnerKey(result, "skeletons", name, undefined), document);
  return files.reduce((result, file) => fitClipFile(result, file, character), cleared);
}

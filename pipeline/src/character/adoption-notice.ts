// The words that tell what a drop did.
import type { Rig } from "@animgraph/runtime";
import { ambiguousJoints, isUnrigged, NO_SKELETON } from "@animgraph/runtime/fit";
import { animationsOnlyIn } from "../clips/clip-data.ts";
import type { RigFile } from "../clips/clip-names.ts";
import { getKey, type JsonObject } from "../document/json.ts";
import type { Model } from "../document/model.ts";
import { baseName } from "../files/paths.ts";
import { counted, type Report } from "../files/report.ts";
import { MANNEQUIN_FILE } from "../project/project-files.ts";
import { hasClips, strayFirstFrames } from "./add-clips.ts";
import { type Changed, refersToGraphs } from "./change-character.ts";
import { clipsOfFile, skeletonOfFile } from "./fit-clips.ts";
import { extraJoints, storedMatch } from "./skeleton-entry.ts";

interface Change extends Omit<Changed, "model"> {
  readonly hasNewRagdoll: boolean;
  readonly character: RigFile;
  /** Undefined if there was none, or the character is a new export of it. */
  readonly former: RigFile | undefined;
  /** The former character, if it still gives clips. */
  readonly donor: RigFile | undefined;
}

/** A new export of one of the project's files. */
interface Update extends RigFile {
  readonly former: Rig;
}

export interface Adoption {
  /** The document and the character after the drop. */
  readonly model: Model;
  readonly rig: Rig | undefined;
  readonly change: Change | undefined;
  /** Files that gave new clips. */
  readonly clips: readonly RigFile[];
  /** Files that the document named already, and those of them whose skeleton is another now. */
  readonly named: readonly RigFile[];
  readonly reshaped: readonly RigFile[];
  readonly updates: readonly Update[];
  readonly unused: readonly RigFile[];
}

const MOST_LISTED = 4;

export function listed(names: readonly string[]): string {
  const more = names.length - MOST_LISTED;
  return more > 1 ? `${names.slice(0, MOST_LISTED).join(", ")} and ${more} more` : names.join(", ");
}

const namesOf = (files: readonly RigFile[]) => [...new Set(files.map(({ path }) => baseName(path)))];

function clipsFrom(settings: JsonObject, files: readonly RigFile[]): string {
  const count = files.flatMap(({ path }) => clipsOfFile(settings, path)).length;
  return `${counted(count, "clip")} from ${files.length === 1 ? listed(namesOf(files)) : counted(files.length, "file")}`;
}

export interface AdoptionReport extends Report {
  /** The `skeletons` entry whose joint matches are most worth a look. */
  readonly skeleton: string | undefined;
}

/** Undefined when the drop only supplied the character that the graph names. */
export function describeAdoption(adoption: Adoption): AdoptionReport | undefined {
  const { model, rig, change, clips, reshaped, updates, unused } = adoption;
  const title = titleOf(adoption);
  if (title === undefined) return undefined;
  const sources = [...clips, ...reshaped];
  const fits = rig ? describeFits(model.settings, [...sources, ...(change?.donor ? [change.donor] : [])], rig) : [];
  const fit = fits.find(({ needsLook }) => needsLook) ?? fits[0];
  const unrigged = unused.filter((file) => isUnrigged(file.rig));
  const bodies = unused.filter((file) => !unrigged.includes(file));
  const lines = [
    ...(change ? describeChange(model, change, clips) : []),
    ...updates.flatMap(describeUpdate),
    ...describeTrims(model.settings, [...(change ? [{ path: "", rig: change.character.rig }] : []), ...clips]),
    // What the former character's clips lose is told by what the graph loses.
    ...fits.flatMap((each) => (each.needsLook || each.files.some((file) => sources.includes(file)) ? each.lines : [])),
    bodies.length > 0 && `Left out, having no clips: ${listed(namesOf(bodies))}. A graph has one character.`,
    unrigged.length > 0 && `${listed(namesOf(unrigged))}: ${NO_SKELETON}`,
  ];
  return {
    severity: fit?.needsLook || unused.length > 0 ? "warning" : "info",
    title,
    lines: lines.filter((line) => typeof line === "string"),
    skeleton: fit?.skeleton,
  };
}

function titleOf({ model, change, clips, named, updates, unused }: Adoption): string | undefined {
  if (change && !updates.some(({ path }) => path === change.character.path))
    return `${baseName(change.character.path)} is now the character`;
  if (clips.length > 0) return `Added ${clipsFrom(model.settings, clips)}`;
  if (updates.length > 0) return `Updated ${listed(namesOf(updates))}`;
  const names = namesOf(named);
  if (names.length === 1) return `${listed(names)} was added to the project as a clip file`;
  if (names.length > 1) return `${listed(names)} were added to the project as clip files`;
  return unused.length > 0
    ? `${listed(namesOf(unused))} ${unused.length === 1 ? "was" : "were"} not opened`
    : undefined;
}

/** The animations that a new export has gained and lost. */
export function describeUpdate({ path, rig, former }: Update): string[] {
  const [added, gone] = [animationsOnlyIn(rig, former), animationsOnlyIn(former, rig)];
  return [
    ...(added.length > 0 ? [`${baseName(path)} has ${counted(added.length, "new animation")}: ${listed(added)}.`] : []),
    ...(gone.length > 0 ? [`${baseName(path)} no longer has ${listed(gone)}.`] : []),
  ];
}

function describeChange(model: Model, change: Change, clips: readonly RigFile[]) {
  const { character, former, donor, lost, replaced, leftBehind } = change;
  const { settings } = model;
  const axis = (value: string) => value.toUpperCase().replace("-", "−");
  const corrections = [
    typeof settings.scale === "number" && `scaled by ${settings.scale}`,
    typeof settings.up === "string" && `stood up from ${axis(settings.up)}`,
    typeof settings.facing === "string" && `turned from facing ${axis(settings.facing)}`,
  ].filter((part) => typeof part === "string");
  return [
    corrections.length > 0 && `It is ${new Intl.ListFormat("en").format(corrections)}.`,
    clips.length > 0 && `Added ${clipsFrom(settings, clips)}.`,
    donor && `It plays ${clipsFrom(settings, [donor])}, which stays in the project.`,
    former &&
      leftBehind.length > 0 &&
      `Left behind with ${baseName(former.path)}, as no node plays them: ${listed(leftBehind)}.`,
    !donor && clips.length === 0 && !hasClips(character.rig) && "It has no clips. Add files that have some.",
    replaced.length > 0 && `It brings its own ${listed(replaced)}. Check any events, markers and velocity there.`,
    lost.length > 0 && `It has no match for ${listed(lost)}, which the graph used.`,
    change.hasNewRagdoll && "Its ragdoll was fitted again, so any edits to the bodies are gone. Undo brings them back.",
    donor?.path === MANNEQUIN_FILE && "For a graph with its own clips alone, choose File, New Graph.",
    refersToGraphs(model) && "Joint names in referenced graphs are not changed.",
  ];
}

function describeTrims(settings: JsonObject, files: readonly RigFile[]): string[] {
  const trimmed = files
    .flatMap((file) => strayFirstFrames(settings, file))
    .filter(({ trim, start }) => getKey(trim, "start") === start);
  return [...new Set(trimmed.map(({ reason }) => reason))].map((reason) => {
    const ids = trimmed.filter((clip) => clip.reason === reason).map(({ id }) => id);
    return `Trimmed the start of ${listed(ids)}. ${reason}`;
  });
}

function animatedJoints({ animations, joints }: Rig): Set<string | undefined> {
  const tracks = animations.flatMap((animation) => animation.tracks).filter(({ channel }) => channel !== "morph");
  // An FBX take keys every joint, moving or not.
  const moves = ({ times, values }: (typeof tracks)[number]) => {
    const size = values.length / times.length;
    return values.some((value, at) => Math.abs(value - values[at % size]!) > 1e-4);
  };
  return new Set(tracks.filter(moves).map(({ target }) => joints[target]?.name));
}

/** One report for each `skeletons` entry that these files go through. */
function describeFits(settings: JsonObject, all: readonly RigFile[], character: Rig) {
  const skeletons = all.map(({ path }) => skeletonOfFile(settings, path));
  return [...new Set(skeletons)].flatMap((skeleton) => {
    if (skeleton === undefined) return [];
    const files = all.filter((_, index) => skeletons[index] === skeleton);
    const gather = (find: (rig: Rig) => readonly string[]) => [...new Set(files.flatMap(({ rig }) => find(rig)))];
    const matchOf = (rig: Rig) => storedMatch(getKey(settings.skeletons, skeleton), character, rig);
    const matched = gather((rig) => [...matchOf(rig).keys()]).length;
    const ambiguous = gather((rig) => ambiguousJoints(character, rig));
    const extra = gather((rig) => {
      const animated = animatedJoints(rig);
      return extraJoints(matchOf(rig), rig).filter((name) => animated.has(name));
    });
    const lines = [
      matched === 0
        ? `No joint matches one in ${listed(namesOf(files))}. Match them by hand.`
        : `${matched} of the character's ${counted(character.joints.length, "joint")} match “${skeleton}”.`,
      extra.length > 0 && `Animated there but not used: ${listed(extra)}.`,
      ambiguous.length > 0 && `Ambiguous, because a name is repeated: ${listed(ambiguous)}. Check the match.`,
    ];
    return { skeleton, files, lines, needsLook: matched === 0 || ambiguous.length > 0 };
  });
}

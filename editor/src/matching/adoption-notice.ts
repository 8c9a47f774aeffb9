// The words that tell what a drop did.
import type { Rig } from "@animgraph/runtime";
import { getKey, type JsonObject } from "../document/json.ts";
import { baseName } from "../files/paths.ts";
import type { RigFile } from "./clip-names.ts";
import { clipsOfFile, skeletonOfFile } from "./fit-clips.ts";
import { ambiguousJoints } from "./match-joints.ts";
import { extraJoints, storedMatch } from "./skeleton-entry.ts";

const MOST_LISTED = 4;

export function listed(names: readonly string[]): string {
  const more = names.length - MOST_LISTED;
  return more > 1 ? `${names.slice(0, MOST_LISTED).join(", ")} and ${more} more` : names.join(", ");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function clipCount(settings: JsonObject, files: readonly RigFile[]): number {
  return files.flatMap(({ path }) => clipsOfFile(settings, path)).length;
}

export function describeCorrections({ scale, up, facing }: JsonObject): string[] {
  const axis = (value: string) => value.toUpperCase().replace("-", "−");
  const parts = [
    typeof scale === "number" && `scaled by ${scale}`,
    typeof up === "string" && `stood up from ${axis(up)}`,
    typeof facing === "string" && `turned from facing ${axis(facing)}`,
  ].filter(Boolean);
  return parts.length > 0 ? [`It is ${new Intl.ListFormat("en").format(parts.map(String))}.`] : [];
}

export interface FitReport {
  readonly skeleton: string;
  readonly lines: readonly string[];
  readonly needsLook: boolean;
}

/** One report for each `skeletons` entry that these files go through. */
export function describeFits(settings: JsonObject, files: readonly RigFile[], character: Rig): FitReport[] {
  const bySkeleton = new Map(files.toReversed().map((file) => [skeletonOfFile(settings, file.path), file]));
  return [...bySkeleton].flatMap(([skeleton, { path, rig }]) => {
    if (skeleton === undefined) return [];
    const match = storedMatch(getKey(settings.skeletons, skeleton), character, rig);
    const animated = new Set(
      rig.animations.flatMap(({ tracks }) =>
        tracks.flatMap(({ channel, target }) => (channel === "morph" ? [] : (rig.joints[target]?.name ?? []))),
      ),
    );
    const extra = extraJoints(match, rig).filter((name) => animated.has(name));
    const ambiguous = ambiguousJoints(character, rig);
    const lines = [
      match.size === 0
        ? `No joint matches one in ${baseName(path)}. Match them by hand.`
        : `${match.size} of the character's ${counted(character.joints.length, "joint")} match “${skeleton}”.`,
      ...(extra.length > 0 ? [`Animated there but not used: ${listed(extra)}.`] : []),
      ...(ambiguous.length > 0
        ? [`Ambiguous, because a name is repeated: ${listed(ambiguous)}. Check the match.`]
        : []),
    ];
    return { skeleton, lines, needsLook: match.size === 0 || ambiguous.length > 0 };
  });
}

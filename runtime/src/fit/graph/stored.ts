// What a document says of its character and clip files. It has not been checked, so it may hold anything.
import { asObject, getKey, type JsonObject } from "../../format/json.ts";
import { resolvePath } from "../../format/linked-files.ts";
import type { Rig } from "../../rig/rig.ts";
import { indicesByName } from "../body/hierarchy.ts";
import type { JointMatch } from "../guess/match-joints.ts";
import type { Stance } from "../guess/stance.ts";

/** A document's `scale`, or 1 if it has no valid one. */
export function storedScale(settings: JsonObject): number {
  return typeof settings.scale === "number" && settings.scale > 0 ? settings.scale : 1;
}

/** The stance that the top of a document, or a `skeletons` entry, gives. */
export function storedStance(stored: unknown): Stance {
  const { up, facing } = asObject(stored);
  return {
    up: up === "+z" || up === "-z" ? up : "+y",
    facing: facing === "-z" || facing === "+x" || facing === "-x" ? facing : "+z",
  };
}

/** The match that an entry gives for one file, as the runtime reads it. */
export function storedMatch(entry: unknown, character: Rig, source: Rig): JointMatch {
  const sourceJoints = indicesByName(source);
  return new Map(
    character.joints.flatMap(({ name }) => {
      const found = getKey(getKey(entry, "joints"), name) ?? name;
      return typeof found === "string" && sourceJoints.has(found) ? [[name, found] as const] : [];
    }),
  );
}

/** The files whose clips go through an entry of `skeletons`. */
export function filesOfSkeleton(settings: JsonObject, name: string): string[] {
  const clips = Object.values(asObject(settings.clips)).filter((clip) => getKey(clip, "skeleton") === name);
  return [...new Set(clips.map((clip) => getKey(clip, "file")))].filter((file) => typeof file === "string");
}

/** The entries of `clips` that name a file, however its path is spelt. */
export function clipsOfFile(settings: JsonObject, path: string): [id: string, clip: unknown][] {
  return Object.entries(asObject(settings.clips)).filter(([, clip]) => {
    const file = getKey(clip, "file");
    return typeof file === "string" && resolvePath(".", file) === resolvePath(".", path);
  });
}

/** The `skeletons` entry that a file's clips go through, if any. */
export function skeletonOfFile(settings: JsonObject, path: string): string | undefined {
  return clipsOfFile(settings, path)
    .map(([, clip]) => getKey(clip, "skeleton"))
    .find((name) => typeof name === "string");
}

// Reads a document's own keys, which may hold anything.
import type { Stance } from "@animgraph/runtime/fit";
import { asObject, getKey, type JsonObject } from "./json.ts";

/** The paths that `clips[*].file` gives, in a document or its settings. */
export function clipFilePaths(document: unknown): string[] {
  const paths = Object.values(asObject(getKey(document, "clips"))).map((clip) => getKey(clip, "file"));
  return [...new Set(paths)].filter((path): path is string => typeof path === "string" && path !== "");
}

export function namedCharacter(document: unknown): string | undefined {
  const character = getKey(document, "character");
  return typeof character === "string" && character !== "" ? character : undefined;
}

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

import { asObject, getKey, type JsonObject } from "./json.ts";

export function clipSetNames(settings: JsonObject): string[] {
  return Object.keys(asObject(settings.clipSets));
}

/** By a clip's id, the id that replaces it in one set. */
export function replacementsIn(settings: JsonObject, set: string): Map<string, string> {
  const cells = Object.entries(asObject(getKey(settings.clipSets, set)));
  return new Map(
    cells.flatMap(([clip, replacement]) => (typeof replacement === "string" ? [[clip, replacement]] : [])),
  );
}

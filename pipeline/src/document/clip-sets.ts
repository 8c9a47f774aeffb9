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

/** The filled cells of every set. */
export function clipSetCells(settings: JsonObject): { set: string; clip: string; replacement: string }[] {
  return clipSetNames(settings).flatMap((set) =>
    [...replacementsIn(settings, set)].map(([clip, replacement]) => ({ set, clip, replacement })),
  );
}

import { sameJson } from "@animgraph/runtime/authoring";
import { fileOf } from "../clips/clip-data.ts";
import { asObject, getKey, type JsonObject, pickKeys } from "../document/json.ts";
import { clipsBehind } from "../document/references/uses.ts";
import { fileKey } from "../files/paths.ts";
import { MANNEQUIN_FILE } from "./project-files.ts";

const CHARACTER_KEYS = ["scale", "up", "facing", "rootMotion", "mirror"];

/**
 * What a graph says of its character, with the character's own clips and those of the user's clip files.
 *
 * @param lent The `clips` of the sample that the graph began as. Those that are still as it had them stay behind.
 */
export function characterSettings(settings: JsonObject, lent?: unknown): JsonObject {
  const all = asObject(settings.clips);
  const isUsers = (id: string) =>
    fileKey(fileOf(asObject(all[id]))) !== MANNEQUIN_FILE && !sameJson(all[id], getKey(lent, id));
  const ids = new Set(Object.keys(all).filter(isUsers));
  for (const id of ids) for (const other of clipsBehind(getKey(all, id))) ids.add(other);
  const clips = pickKeys(all, ids);
  const used = Object.values(clips).map((clip) => getKey(clip, "skeleton"));
  const skeletons = pickKeys(settings.skeletons, used);
  const tables = Object.entries({ clips, skeletons }).filter(([, table]) => Object.keys(table).length > 0);
  return { ...pickKeys(settings, CHARACTER_KEYS), ...Object.fromEntries(tables) };
}

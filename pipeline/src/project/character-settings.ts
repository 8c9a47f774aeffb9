import { asObject, getKey, type JsonObject, pickKeys } from "../document/json.ts";
import { clipsBehind } from "../document/references/uses.ts";
import { clipFilePaths } from "../document/stored-settings.ts";
import { fileKey } from "../files/paths.ts";
import { MANNEQUIN_FILE } from "./project-files.ts";

const CHARACTER_KEYS = ["scale", "up", "facing", "rootMotion", "mirror"];

/** What a graph says of its character, with the clips of the user's clip files. Those that a sample lent stay behind. */
export function characterSettings(settings: JsonObject): JsonObject {
  const paths = new Set<unknown>(clipFilePaths(settings).filter((path) => fileKey(path) !== MANNEQUIN_FILE));
  const all = asObject(settings.clips);
  const ids = new Set(Object.keys(all).filter((id) => paths.has(getKey(all[id], "file"))));
  for (const id of ids) for (const other of clipsBehind(getKey(all, id))) ids.add(other);
  const clips = pickKeys(all, ids);
  const used = Object.values(clips).map((clip) => getKey(clip, "skeleton"));
  const skeletons = pickKeys(settings.skeletons, used);
  const tables = Object.entries({ clips, skeletons }).filter(([, table]) => Object.keys(table).length > 0);
  return { ...pickKeys(settings, CHARACTER_KEYS), ...Object.fromEntries(tables) };
}

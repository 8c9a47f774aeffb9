import type { GraphDocument } from "@animgraph/runtime";
import { MANNEQUIN_FILE } from "../character/built-in.ts";
import { filesOfModel, modelAmong } from "@animgraph/pipeline/files/model-file.ts";
import { characterStore } from "../character/store.ts";
import { asObject, getKey, type JsonObject } from "@animgraph/pipeline/document/json.ts";
import { hiddenMeshesOf } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { clipsBehind } from "@animgraph/pipeline/document/references/uses.ts";
import { documentStore, emptyDocument, UNTITLED } from "../document/store.ts";
import { openProject } from "../storage/open-project.ts";
import { fileKey } from "@animgraph/pipeline/files/paths.ts";
import { clipFilePaths, findFile, projectStore } from "./project.ts";

const CHARACTER_KEYS = ["scale", "up", "facing", "rootMotion", "mirror"];

function pick(table: unknown, keys: Iterable<unknown>): JsonObject {
  const wanted = new Set(keys);
  return Object.fromEntries(Object.entries(asObject(table)).filter(([key]) => wanted.has(key)));
}

/** What a graph says of its character, with the clips of the user's clip files. Those that a sample lent stay behind. */
export function characterSettings(settings: JsonObject): JsonObject {
  const paths = new Set<unknown>(clipFilePaths(settings).filter((path) => fileKey(path) !== MANNEQUIN_FILE));
  const all = asObject(settings.clips);
  const ids = new Set(Object.keys(all).filter((id) => paths.has(getKey(all[id], "file"))));
  for (const id of ids) for (const other of clipsBehind(getKey(all, id))) ids.add(other);
  const clips = pick(all, ids);
  const skeletons = pick(
    settings.skeletons,
    Object.values(clips).map((clip) => getKey(clip, "skeleton")),
  );
  const tables = Object.entries({ clips, skeletons }).filter(([, table]) => Object.keys(table).length > 0);
  return { ...pick(settings, CHARACTER_KEYS), ...Object.fromEntries(tables) };
}

/** Starts an empty graph for the character that is showing. */
export function newGraph(root: GraphDocument["root"] = emptyDocument().root): void {
  const { character } = characterStore.getState();
  const held = projectStore.getState().files;
  const { model } = documentStore.getState();
  const hiddenMeshes = hiddenMeshesOf(model);
  const kept = character && {
    character: character.fileName,
    ...characterSettings(model.settings),
    ...(hiddenMeshes.length > 0 && { layout: { hiddenMeshes } }),
  };
  const isOwn = character && [...held.values()].includes(character.bytes);
  const clipFiles = clipFilePaths(kept).flatMap((path) => {
    const bytes = findFile(held, path);
    return bytes ? [...filesOfModel(modelAmong(held, path, bytes), path)] : [];
  });
  const files = new Map([...clipFiles, ...(isOwn ? filesOfModel(character, character.fileName) : [])]);
  openProject({ document: { ...emptyDocument(), ...kept, root }, fileName: UNTITLED, files }, { untouched: true });
}

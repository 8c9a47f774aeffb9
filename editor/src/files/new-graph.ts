import { clipFilePaths } from "@animgraph/pipeline/document/stored-settings.ts";
import { characterSettings } from "@animgraph/pipeline/project/character-settings.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { filesOfModel, modelAmong } from "@animgraph/pipeline/files/model-file.ts";
import { characterStore } from "../character/store.ts";
import { hiddenMeshesOf } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { documentStore, emptyDocument, UNTITLED } from "../document/store.ts";
import { openProject } from "../storage/open-project.ts";
import { projectStore } from "./project.ts";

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

import { hiddenMeshesOf } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { clipFilePaths } from "@animgraph/pipeline/document/stored-settings.ts";
import { filesOfModel, modelAmong } from "@animgraph/pipeline/files/model-file.ts";
import { characterSettings } from "@animgraph/pipeline/project/character-settings.ts";
import { findFile } from "@animgraph/pipeline/project/project-files.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { emptyDocument, UNTITLED } from "../../state/project/document.ts";
import { currentCharacter, currentFiles, currentModel, openProject } from "../../state/workspace.ts";

/** Starts an empty graph for the character that is showing. */
export function newGraph(root: GraphDocument["root"] = emptyDocument().root): void {
  const character = currentCharacter();
  const held = currentFiles();
  const model = currentModel();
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

import { hiddenMeshesOf } from "@animgraph/pipeline/document/layout/hidden-meshes.ts";
import { clipFilePaths } from "@animgraph/pipeline/document/stored-settings.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { characterSettings } from "@animgraph/pipeline/project/character-settings.ts";
import type { GraphDocument } from "@animgraph/runtime";
import { emptyDocument, UNTITLED } from "../../state/project/document.ts";
import { modelFiles } from "../../state/project/needed-files.ts";
import { currentCharacter, currentFiles, currentModel, currentProject, openProject } from "../../state/workspace.ts";

/** The clips that the open project came with, if it is a sample. */
function sampleClips(): unknown {
  const { origin, document, files } = currentProject();
  const { past, model, fileName } = document.getState();
  const { settings } = past[0] ?? model;
  const isSample = origin.untouched && fileName !== UNTITLED && !files.getState().served;
  return isSample && /^mannequin(-tailed)?\.glb$/.test(String(settings.character)) ? settings.clips : undefined;
}

/** Starts an empty graph for the character that is showing. */
export function newGraph(root: GraphDocument["root"] = emptyDocument().root): void {
  const character = currentCharacter();
  const held = currentFiles();
  const model = currentModel();
  const hiddenMeshes = hiddenMeshesOf(model);
  const kept = character && {
    character: character.fileName,
    ...characterSettings(model.settings, sampleClips()),
    ...(hiddenMeshes.length > 0 && { layout: { hiddenMeshes } }),
  };
  const isOwn = character && [...held.values()].includes(character.bytes);
  const clipFiles = clipFilePaths(kept).flatMap((path) => [...modelFiles(held, path)]);
  const files = new Map([...clipFiles, ...(isOwn ? filesOfModel(character, character.fileName) : [])]);
  openProject({ document: { ...emptyDocument(), ...kept, root }, fileName: UNTITLED, files }, { untouched: true });
}

import { fitClipFile } from "@animgraph/pipeline/character/fit-clips.ts";
import { sourceRigOf } from "@animgraph/pipeline/clips/clip-data.ts";
import { moveToFile } from "@animgraph/pipeline/clips/move-to-file.ts";
import { applyEdits } from "@animgraph/pipeline/document/model.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { replacementPath } from "@animgraph/pipeline/project/project-files.ts";
import { openClip } from "../../state/opened.ts";
import { rememberModel } from "../../state/page/characters.ts";
import { currentClipRigs, currentFiles, currentModel, currentProject } from "../../state/workspace.ts";
import { notify } from "../../ui/notices.ts";
import { chooseModel } from "./load-files.ts";

const MOST_NOTES = 8;

/** Asks for a file to take the place of a clip file. The former one leaves the project, and Undo brings it back. */
export async function chooseReplacement(former: string): Promise<void> {
  const project = currentProject();
  const model = await chooseModel();
  if (!model || project.isClosed) return;
  if (model.rig.animations.length === 0) {
    const lines = [`${baseName(former)} stays. Export the file again with its animations, or choose another.`];
    return notify({ severity: "error", title: `${model.fileName} has no animations`, lines });
  }
  const path = replacementPath(former, model, currentFiles(), project.character.path);
  const { change, notes, firstNoted } = moveToFile(
    currentModel().settings,
    { path: former, rig: sourceRigOf({ file: former }, undefined, currentClipRigs()) },
    { path, rig: model.rig },
  );
  const character = project.character.rig;
  const edits = [change, ...(character ? [fitClipFile(path, model.rig, character)] : [])];
  rememberModel({ ...model, fileName: baseName(path) });
  project.edit((before) => applyEdits(before, edits), undefined, filesOfModel(model, path));
  const more = notes.length > MOST_NOTES ? [`And ${notes.length - MOST_NOTES} more. See Problems.`] : [];
  notify({
    severity: notes.length > 0 ? "warning" : "info",
    title: `The clips of ${baseName(former)} now play from ${path === former ? "its new version" : baseName(path)}`,
    lines: [...notes.slice(0, MOST_NOTES), ...more],
    action: firstNoted === undefined ? undefined : { label: `Open ${firstNoted}`, run: () => openClip(firstNoted) },
  });
}

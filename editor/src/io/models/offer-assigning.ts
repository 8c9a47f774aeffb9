import { animationsAmong, clipRows, isBorrowed } from "@animgraph/pipeline/o3de/assigning/clip-rows.ts";
import { isImported } from "@animgraph/pipeline/o3de/stored-remarks.ts";
import { showAssigning } from "../../state/opened.ts";
import { currentClipRigs, currentModel, currentProject } from "../../state/workspace.ts";

/** Call it when models have joined the project. An imported graph may have been waiting for their animations. */
export function offerAssigning(): void {
  const model = currentModel();
  if (!isImported(model)) return;
  const rigs = { character: currentProject().character.rig, files: currentClipRigs() };
  const rows = clipRows(model, rigs, animationsAmong(currentProject().character.path, rigs.character, rigs.files), []);
  if (rows.some(({ current }) => !current || isBorrowed(current))) showAssigning();
}

import {
  assignRoles,
  type DroppedModel,
  type DropTarget,
  type ModelAt,
  planAdoption,
  type Roles,
} from "@animgraph/pipeline/character/adopt-models.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { fileKey } from "@animgraph/pipeline/files/paths.ts";
import { showSkeleton } from "../../state/opened.ts";
import { characterLibrary } from "../../state/page/characters.ts";
import { rememberRig } from "../../state/project/linked-sources.ts";
import { currentCharacter, currentFiles, currentModel, currentProject, edit } from "../../state/workspace.ts";
import { type Notice, notify, withdrawNotice } from "../../ui/notices.ts";
import { offerReplacedFiles } from "../export/replaced-files.ts";
import { previewIfUnwired } from "./first-look.ts";
import { offerAssigning } from "./offer-assigning.ts";

function dropTarget(): DropTarget {
  const [project, character] = [currentProject(), currentCharacter()];
  const { files } = project.findSources(toDocument(project.model), character?.rig);
  return { model: project.model, characterPath: project.character.path, character, files };
}

/** Makes one of the models the character, and gives the graph the clips of the others, in one undo step. */
export function adoptModels(dropped: readonly DroppedModel[]): void {
  adopt(assignRoles(dropped, dropTarget()));
}

function adopt(roles: Roles): void {
  const target = dropTarget();
  const { model, rig, clipFiles, hasNewClips, report, alternative } = planAdoption(roles, target);
  storeFiles(roles.character, clipFiles);
  edit(() => model);
  if (rig && hasNewClips) previewIfUnwired(rig);
  offerAssigning();
  if (!report) return;

  const { skeleton, ...notice } = report;
  const action =
    skeleton === undefined ? undefined : { label: "Show joint matches", run: () => showSkeleton(skeleton) };
  const otherAction = alternative && {
    label: alternative.label,
    run() {
      if (currentModel() !== target.model) currentProject().undo();
      adopt(alternative.roles);
    },
  };
  notifyUntilEdit({ ...notice, action, otherAction });
}

function storeFiles(character: ModelAt | undefined, clipFiles: readonly ModelAt[]): void {
  const namesake = character && characterLibrary.get(fileKey(character.path));
  const held = new Map([...(namesake ? filesOfModel(namesake, character.path) : []), ...currentFiles()]);
  for (const model of [...clipFiles, ...(character ? [character] : [])]) {
    offerReplacedFiles(held, filesOfModel(model.character, model.path));
    rememberRig(model.character.bytes, model.rig);
  }
  currentProject().putFiles(new Map(clipFiles.flatMap((model) => [...filesOfModel(model.character, model.path)])));
  if (character) currentProject().character.supply(character.character);
}

/** The notice and its offers are about the latest step, so the next one, or an undo, takes them away. */
function notifyUntilEdit(notice: Notice): void {
  notify(notice);
  const project = currentProject();
  const withdraw = project.onClose(
    () => withdrawNotice(notice.title),
    project.document.subscribe(({ model }, before) => model !== before.model && withdraw()),
  );
}

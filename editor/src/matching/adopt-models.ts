import {
  assignRoles,
  type DroppedModel,
  type DropTarget,
  type ModelAt,
  planAdoption,
  type Roles,
} from "@animgraph/pipeline/character/adopt-models.ts";
import { offerAssigning } from "../assigning/store.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { characterPath, characterStore, knownCharacter, supplyCharacter } from "../character/store.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { documentStore, edit } from "../document/store.ts";
import { linkedSources, rememberRig } from "../files/linked/linked-sources.ts";
import { projectStore, putFiles } from "../files/project.ts";
import { offerReplacedFiles } from "../files/replaced-files.ts";
import { type Notice, notify, withdrawNotice } from "../ui/popups/notices.ts";
import { previewIfUnwired } from "./first-look.ts";
import { showSkeleton } from "./table/store.ts";

function dropTarget(): DropTarget {
  const [{ model }, { character }] = [documentStore.getState(), characterStore.getState()];
  return {
    model,
    characterPath: characterPath(),
    character,
    files: linkedSources(toDocument(model), character?.rig).files,
  };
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
      if (documentStore.getState().model !== target.model) documentStore.getState().undo();
      adopt(alternative.roles);
    },
  };
  notifyUntilEdit({ ...notice, action, otherAction });
}

function storeFiles(character: ModelAt | undefined, clipFiles: readonly ModelAt[]): void {
  const namesake = character && knownCharacter(character.path);
  const held = new Map([...(namesake ? filesOfModel(namesake, character.path) : []), ...projectStore.getState().files]);
  for (const model of [...clipFiles, ...(character ? [character] : [])]) {
    offerReplacedFiles(held, filesOfModel(model.character, model.path));
    rememberRig(model.character.bytes, model.rig);
  }
  putFiles(new Map(clipFiles.flatMap((model) => [...filesOfModel(model.character, model.path)])));
  if (character) supplyCharacter(character.character);
}

/** The notice and its offers are about the latest step, so the next one, or an undo, takes them away. */
function notifyUntilEdit(notice: Notice): void {
  notify(notice);
  const stop = documentStore.subscribe((state, previous) => {
    if (state.model === previous.model) return;
    stop();
    withdrawNotice(notice.title);
  });
}

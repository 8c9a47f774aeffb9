import { offerAssigning } from "../assigning/store.ts";
import { type Character, filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { characterPath, characterStore, knownCharacter, supplyCharacter } from "../character/store.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import { setCharacter } from "@animgraph/pipeline/document/edits/settings.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { documentStore, edit } from "../document/store.ts";
import { linkedSources, rememberRig } from "../files/linked/linked-sources.ts";
import { fileKey } from "@animgraph/pipeline/files/paths.ts";
import { clipFilePaths, namedCharacter, projectStore, putFiles } from "../files/project.ts";
import { offerReplacedFiles } from "../files/replaced-files.ts";
import { type Notice, type NoticeAction, notify, withdrawNotice } from "../ui/popups/notices.ts";
import { addClipFiles, hasClips } from "@animgraph/pipeline/character/add-clips.ts";
import { describeAdoption } from "@animgraph/pipeline/character/adoption-notice.ts";
import { chooseCharacter } from "@animgraph/pipeline/character/choose-character.ts";
import type { RigFile } from "@animgraph/pipeline/clips/clip-names.ts";
import { previewIfUnwired } from "./first-look.ts";
import { clipsOfFile, fitClipFile } from "@animgraph/pipeline/character/fit-clips.ts";
import { isSameSkeleton } from "@animgraph/pipeline/character/skeleton-entry.ts";
import { changeCharacter, followExport } from "@animgraph/pipeline/character/change-character.ts";

export interface DroppedModel {
  /** Where it goes in the project, unless the document has a place for a file of its name. */
  readonly path: string;
  readonly character: Character;
}

type ModelAt = DroppedModel & RigFile;

/** What each file of a drop is for. */
interface Roles {
  readonly character?: ModelAt | undefined;
  /** Files that give new clips. */
  readonly clips: readonly ModelAt[];
  /** Files that the document's clips name already. */
  readonly named?: readonly ModelAt[];
  readonly unused?: readonly ModelAt[];
}

const modelAt = (path: string, character: Character): ModelAt => ({ path, character, rig: character.rig });
const isAt = (model: RigFile, path: string) => fileKey(model.path) === fileKey(path);

function presentCharacter(): ModelAt | undefined {
  const { character } = characterStore.getState();
  return character && modelAt(characterPath(), character);
}

/** Makes one of the models the character, and gives the graph the clips of the others, in one undo step. */
export function adoptModels(dropped: readonly DroppedModel[]): void {
  const { settings } = documentStore.getState().model;
  const models = dropped.map(({ path, character }) => modelAt(path, character));
  const placesOf = (model: ModelAt) => clipFilePaths(settings).filter((path) => isAt(model, path));
  const own = models.find((model) => isAt(model, characterPath()));
  const others = models.filter((model) => model !== own && placesOf(model).length === 0);
  const chosen = own ?? chooseCharacter(others, presentCharacter()?.rig);
  const rest = others.filter((model) => model !== chosen);
  adopt({
    character: own ? modelAt(namedCharacter(settings) ?? own.path, own.character) : chosen,
    clips: rest.filter(({ rig }) => hasClips(rig)),
    named: models.flatMap((model) => placesOf(model).map((path) => modelAt(path, model.character))),
    unused: rest.filter(({ rig }) => !hasClips(rig)),
  });
}

function adopt(roles: Roles): void {
  const [before, former] = [documentStore.getState().model, presentCharacter()];
  const { character, clips, named = [] } = roles;
  const isChange = character !== undefined && !isAt(character, characterPath());
  const rig = (character ?? former)?.rig;
  const held = new Map(Object.entries(linkedSources(toDocument(before), former?.rig).files));
  const rigAt = (path: string) => named.find((model) => model.path === path)?.rig ?? held.get(path);
  const changed = character && (isChange ? changeCharacter : followExport)(before, { former, next: character, rigAt });
  // A clip file that gives way to one with another skeleton has to be fitted anew.
  const reshaped = named.filter((model) => !isSameSkeleton(held.get(model.path) ?? model.rig, model.rig));
  const edits = [
    ...(character ? [setCharacter(character.path)] : []),
    ...(rig ? reshaped.map((model) => fitClipFile(model.path, model.rig, rig)) : []),
    addClipFiles(clips, rig),
  ];
  const after = edits.reduce((model, each) => each(model), changed?.model ?? before);

  const donor = isChange && former && clipsOfFile(after.settings, former.path).length > 0 ? former : undefined;
  storeFiles(character, [...named, ...clips, ...(donor ? [donor] : [])]);
  edit(() => after);
  if (rig && (isChange || clips.length > 0)) previewIfUnwired(rig);
  offerAssigning();

  const change = changed && character && { character, donor, lost: changed.lost, replaced: changed.replaced };
  const notice = describeAdoption({ model: after, rig, change, clips, named, reshaped, unused: roles.unused ?? [] });
  if (notice)
    notifyUntilEdit({ ...notice, otherAction: otherReading(roles, isChange && former !== undefined, before) });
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

/** A lone file may have been meant as the character or for its clips, so the reading not taken is offered. */
function otherReading(roles: Roles, tookOver: boolean, before: Model): NoticeAction | undefined {
  const { character, clips, named = [] } = roles;
  const [lone, ...others] = [...(character ? [character] : []), ...clips, ...named];
  if (!lone || others.length > 0) return undefined;
  const instead = (other: Roles) => () => {
    if (documentStore.getState().model !== before) documentStore.getState().undo();
    adopt(other);
  };
  if (character)
    return tookOver && hasClips(lone.rig)
      ? { label: "Use its clips only", run: instead({ clips: [lone] }) }
      : undefined;
  // Taking a file that the graph asked for is no guess, unless it is a body.
  if (named.length > 0 && !lone.rig.hasMesh) return undefined;
  return { label: "Make it the character", run: instead({ character: lone, clips: [] }) };
}

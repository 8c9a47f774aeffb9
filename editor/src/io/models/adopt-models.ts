import {
  assignRoles,
  type DroppedModel,
  type DropTarget,
  type ModelAt,
  planAdoption,
  type Roles,
} from "@animgraph/pipeline/character/adopt-models.ts";
import { type NamesakeChoice, placeAmongNamesakes, type PlacedModel } from "@animgraph/pipeline/character/namesakes.ts";
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { Gesture } from "@animgraph/pipeline/document/history.ts";
import { filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { baseName } from "@animgraph/pipeline/files/paths.ts";
import { isSameFile } from "@animgraph/pipeline/files/same-file.ts";
import { findFile, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { showSkeleton } from "../../state/opened.ts";
import { knownModel, rememberModel } from "../../state/page/characters.ts";
import { currentCharacter, currentFiles, currentProject } from "../../state/workspace.ts";
import { type Notice, type NoticeAction, notify, withdrawNotice } from "../../ui/notices.ts";
import { previewIfUnwired } from "./first-look.ts";
import { offerAssigning } from "./offer-assigning.ts";

/** The models of one drop, with what it takes to place them again another way. */
interface Drop {
  readonly models: readonly DroppedModel[];
  readonly placed: readonly PlacedModel[];
  readonly gesture: Gesture;
}

function dropTarget(gesture: Gesture): DropTarget {
  const [project, character] = [currentProject(), currentCharacter()];
  const { files } = project.findSources(toDocument(project.model), character?.rig);
  const history = project.document.getState();
  // Once the user has worked with a borrowed character, it is the graph's own.
  const isJustOpened = history.past.length === (history.gesture === gesture ? 1 : 0);
  const isBorrowed = isJustOpened && character !== undefined && character.bytes === project.borrowedCharacter;
  return { model: project.model, characterPath: project.character.path, character, isBorrowed, files };
}

/** Makes one of the models the character, and gives the graph the clips of the others, in one undo step. */
export function adoptModels(models: readonly DroppedModel[], gesture: Gesture = {}, choice?: NamesakeChoice): void {
  const target = dropTarget(gesture);
  const placed = placeAmongNamesakes(models, target, currentFiles(), choice);
  adopt(assignRoles(placed, target), { models, placed, gesture });
}

/** Puts one of the project's clip files in the character's place. */
export function makeCharacter(path: string): void {
  const bytes = findFile(currentFiles(), path);
  const character = bytes && knownModel(bytes);
  if (character)
    adopt({ character: { path, character, rig: character.rig }, clips: [] }, { models: [], placed: [], gesture: {} });
}

function adopt(roles: Roles, drop: Drop): void {
  const project = currentProject();
  const { model, rig, clipFiles, hasNewClips, report, alternative } = planAdoption(roles, dropTarget(drop.gesture));
  const { pastSteps } = project.document.getState();
  project.edit(() => model, drop.gesture, newFiles([...clipFiles, ...(roles.character ? [roles.character] : [])]));
  if (rig && hasNewClips) previewIfUnwired(rig);
  offerAssigning();
  if (!report) return;

  const isChanged = project.document.getState().pastSteps !== pastSteps;
  const instead = (label: string, run: () => void): NoticeAction => ({
    label,
    run() {
      if (isChanged) takeBackModels(drop.gesture);
      run();
    },
  });
  const { skeleton, ...notice } = report;
  const { lines, reversal } = describeNamesakes(drop.placed);
  const matches =
    skeleton === undefined ? undefined : { label: "Show joint matches", run: () => showSkeleton(skeleton) };
  const otherRole =
    alternative && drop.models.length > 0
      ? instead(alternative.label, () => adopt(alternative.roles, drop))
      : undefined;
  const otherChoice =
    reversal && instead(reversal.label, () => adoptModels(drop.models, drop.gesture, reversal.choice));
  notifyUntilEdit({
    ...notice,
    ...(!isChanged && !roles.unused?.length && { title: "The project has these files already" }),
    lines: [...lines, ...notice.lines],
    action: otherChoice ? (otherRole ?? matches) : matches,
    otherAction: otherChoice ?? otherRole,
  });
}

/** Undoes a drop, but for the referenced graphs that came in it. */
function takeBackModels(gesture: Gesture): void {
  const graphs = new Map([...currentFiles()].filter(([path]) => /\.json$/i.test(path)));
  currentProject().undo();
  currentProject().addFiles(graphs, gesture);
}

/** The files of those models that the project does not have as they are. */
function newFiles(models: readonly ModelAt[]): ProjectFiles {
  const held = currentFiles();
  const entries = models.flatMap(({ path, character }) => {
    rememberModel(character);
    const files = [...filesOfModel(character, path)];
    return files.every(([each, bytes]) => isSameFile(held.get(each), bytes)) ? [] : files;
  });
  return new Map(entries);
}

/** Says which files were kept beside their namesakes, and offers the choice that was not made. */
function describeNamesakes(placed: readonly PlacedModel[]) {
  const guesses = placed.flatMap(({ path, namesake }) => (namesake ? [{ ...namesake, placedAt: path }] : []));
  const kept = guesses.filter(({ choice }) => choice === "keep both");
  const [first] = kept;
  if (!first)
    return { lines: [], reversal: guesses[0] && ({ label: "Open as another model", choice: "keep both" } as const) };
  const [name, newName] = [baseName(first.path), baseName(first.placedAt)];
  const line =
    kept.length === 1
      ? `The project had a different ${name}, so this one is called ${newName}.`
      : `The project had different files under ${kept.length} of these names, so the new ones are numbered, like ${newName}.`;
  const label = kept.length === 1 ? `Replace ${name}` : "Replace the older files";
  return { lines: [line], reversal: { label, choice: "replace" } as const };
}

/** The notice and its offers are about the latest step, so the next one, or an undo, takes them away. */
function notifyUntilEdit(notice: Notice): void {
  notify(notice);
  const project = currentProject();
  const withdraw = project.onClose(
    () => withdrawNotice(notice.title),
    project.document.subscribe(({ pastSteps }, before) => pastSteps !== before.pastSteps && withdraw()),
  );
}

// Where dropped models go when the project has files of their names already.
import type { Rig } from "@animgraph/runtime";
import { fileTitle } from "../clips/clip-names.ts";
import { clipFilePaths } from "../document/stored-settings.ts";
import { filesOfModel } from "../files/model-file.ts";
import { baseName, fileKey } from "../files/paths.ts";
import { isSameFile } from "../files/same-file.ts";
import { findFile, type ProjectFiles, replacementPath } from "../project/project-files.ts";
import { hasClips } from "./add-clips.ts";
import type { DroppedModel, DropTarget } from "./adopt-models.ts";
import { isSameCharacter, isSameClipFile } from "./re-export.ts";

/** What is done with a model that has the name of one in the project. */
export type NamesakeChoice = "replace" | "keep both";

export interface PlacedModel extends DroppedModel {
  /** Set where the model had a namesake with other contents. `path` is that file's. */
  readonly namesake?: { readonly path: string; readonly choice: NamesakeChoice };
}

interface Held {
  readonly path: string;
  readonly rig: Rig;
  readonly isCharacter: boolean;
}

function heldModels({ characterPath, character, isBorrowed, files }: DropTarget): Held[] {
  const clipFiles = Object.entries(files).map(([path, rig]) => ({ path, rig, isCharacter: false }));
  return [
    ...(character && !isBorrowed ? [{ path: characterPath, rig: character.rig, isCharacter: true }] : []),
    ...clipFiles,
  ];
}

/** `hero 2.glb` and `hero-2.glb` are what an earlier drop would have made of a second `hero.glb`. */
function isNumbered(path: string, original: string): boolean {
  const stem = (each: string) => fileTitle(fileKey(each));
  return stem(path) !== stem(original) && stem(path).replace(/[ -]\d+$/, "") === stem(original);
}

function movedTo(path: string, model: DroppedModel): DroppedModel {
  return { ...model, path, character: { ...model.character, fileName: baseName(path) } };
}

/** A free path near the model's own. A texture that the project has unchanged may be shared. */
function numbered(model: DroppedModel, files: ProjectFiles): DroppedModel {
  const own = filesOfModel(model.character, model.path);
  const others = [...files].filter(([path, bytes]) => !isSameFile(own.get(path), bytes));
  return movedTo(replacementPath(model.path, model.character, new Map(others), model.path), model);
}

function overwrites({ path, character }: DroppedModel, files: ProjectFiles): boolean {
  return [...filesOfModel(character, path)].some(([at, bytes]) => files.has(at) && !isSameFile(files.get(at), bytes));
}

/**
 * Gives a new export the path of the file that it replaces, and any other model a path where it overwrites nothing.
 *
 * @param files The project's. A file that the graph names and the project lacks is simply supplied.
 * @param choice Overrules the guess of which a namesake is.
 */
export function placeAmongNamesakes(
  dropped: readonly DroppedModel[],
  target: DropTarget,
  files: ProjectFiles,
  choice?: NamesakeChoice,
): PlacedModel[] {
  const held = heldModels(target);
  const named = new Set([target.characterPath, ...clipFilePaths(target.model.settings)].map(fileKey));
  const taken = new Map(files);
  const replaced = new Set<Held>();

  function place(model: DroppedModel): PlacedModel {
    const { rig, bytes } = model.character;
    const first = held.find(({ path }) => fileKey(path) === fileKey(model.path));
    if (!first) {
      const former = findFile(taken, model.path);
      const clashes = overwrites(model, taken) || (former !== undefined && !isSameFile(former, bytes));
      return clashes && !named.has(fileKey(model.path)) ? numbered(model, taken) : model;
    }
    const rivals = [first, ...held.filter(({ path }) => isNumbered(path, model.path))].filter(
      (each) => !replaced.has(each),
    );
    const bytesOf = ({ path, isCharacter }: Held) => (isCharacter ? target.character?.bytes : findFile(files, path));
    const copy = rivals.find((each) => isSameFile(bytesOf(each), bytes));
    const guess = copy ?? rivals.find((each) => (each.isCharacter ? isSameCharacter : isSameClipFile)(each.rig, rig));
    const former = choice === "keep both" ? copy : (guess ?? (choice === "replace" ? rivals[0] : undefined));
    if (!former) {
      const isForClips = !first.isCharacter && hasClips(rig);
      return { ...numbered(model, taken), isForClips, namesake: { path: first.path, choice: "keep both" } };
    }
    replaced.add(former);
    const placed = former === first ? model : movedTo(former.path, model);
    const isUnchanged = copy && !overwrites({ ...model, path: former.path }, files);
    return isUnchanged ? placed : { ...placed, namesake: { path: former.path, choice: "replace" } };
  }

  // A numbered name must not be one that a later file of the drop brings.
  const waiting = dropped.filter(({ path }) => !findFile(files, path) && !named.has(fileKey(path)));
  for (const { path, character } of waiting) taken.set(path, character.bytes);
  return dropped.map((model) => {
    const placed = place(model);
    for (const [path, bytes] of filesOfModel(placed.character, placed.path)) taken.set(path, bytes);
    return placed;
  });
}

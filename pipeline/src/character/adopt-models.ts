// What a drop of models does to a document. The caller stores the files.
import { isSameSkeleton, isUnrigged } from "@animgraph/runtime/fit";
import { animationsOnlyIn, type FileRigs } from "../clips/clip-data.ts";
import type { RigFile } from "../clips/clip-names.ts";
import { setCharacter } from "../document/edits/settings.ts";
import { applyEdits, type Model } from "../document/model.ts";
import { clipFilePaths, namedCharacter } from "../document/stored-settings.ts";
import type { Character } from "../files/model-file.ts";
import { baseName, fileKey } from "../files/paths.ts";
import { addClipFiles, hasClips } from "./add-clips.ts";
import { describeAdoption } from "./adoption-notice.ts";
import { changeCharacter, followExport, refitsRagdoll } from "./change-character.ts";
import { chooseCharacter } from "./choose-character.ts";
import { clipsOfFile, fitClipFile } from "./fit-clips.ts";

export interface DroppedModel {
  /** Where it goes in the project, unless the document has a place for a file of its name. */
  readonly path: string;
  readonly character: Character;
  /** Keeps it from becoming the character, though it may have a mesh. */
  readonly isForClips?: boolean;
}

export type ModelAt = DroppedModel & RigFile;

/** What each file of a drop is for. */
export interface Roles {
  readonly character?: ModelAt | undefined;
  /** Files that give new clips. */
  readonly clips: readonly ModelAt[];
  /** Files that the document's clips name already. */
  readonly named?: readonly ModelAt[];
  readonly unused?: readonly ModelAt[];
}

const modelAt = (path: string, character: Character): ModelAt => ({ path, character, rig: character.rig });
const isAt = (model: RigFile, path: string) => fileKey(model.path) === fileKey(path);

function byClips(models: readonly ModelAt[]) {
  return { clips: models.filter(({ rig }) => hasClips(rig)), unused: models.filter(({ rig }) => !hasClips(rig)) };
}

/** The project that the models join. */
export interface DropTarget {
  readonly model: Model;
  readonly characterPath: string;
  /** Undefined while the file at `characterPath` is missing. */
  readonly character: Character | undefined;
  /** Whether the character is only a namesake from another project, so that the graph awaits its own. */
  readonly isBorrowed?: boolean;
  readonly files: FileRigs;
}

/** Picks the model that becomes the character, if any does, and those that give clips. */
export function assignRoles(dropped: readonly DroppedModel[], target: DropTarget): Roles {
  const { settings } = target.model;
  const models = dropped.map(({ path, character }) => modelAt(path, character));
  const placesOf = (model: ModelAt) => clipFilePaths(settings).filter((path) => isAt(model, path));
  const own = models.find((model) => isAt(model, target.characterPath));
  const others = models.filter((model) => model !== own && placesOf(model).length === 0);
  const clipsOnly = new Set(dropped.flatMap(({ path, isForClips }) => (isForClips ? path : [])));
  const chosen =
    own ??
    chooseCharacter(
      others.filter(({ path, rig }) => !isUnrigged(rig) && !clipsOnly.has(path)),
      target.character?.rig,
    );
  const rest = others.filter((model) => model !== chosen);
  return {
    character: own ? modelAt(namedCharacter(settings) ?? own.path, own.character) : chosen,
    ...byClips(rest),
    named: models.flatMap((model) => placesOf(model).map((path) => modelAt(path, model.character))),
  };
}

/** The document and the character's rig after the drop, the clip files to store, and what to tell the user. */
export function planAdoption(roles: Roles, target: DropTarget) {
  const { character, clips, named = [], unused = [] } = roles;
  const [before, former] = [target.model, target.character && modelAt(target.characterPath, target.character)];
  const isChange = character !== undefined && !isAt(character, target.characterPath);
  const rig = (character ?? former)?.rig;
  const held = new Map(Object.entries(target.files));
  const rigAt = (path: string) => named.find((model) => model.path === path)?.rig ?? held.get(path);
  const changed = character && (isChange ? changeCharacter : followExport)(before, { former, next: character, rigAt });
  // A clip file that gives way to one with another skeleton has to be fitted anew.
  const reshaped = named.filter((model) => !isSameSkeleton(held.get(model.path) ?? model.rig, model.rig));
  const updates = [...(character && !isChange && !target.isBorrowed ? [character] : []), ...named].flatMap((model) => {
    const was = model === character ? former?.rig : held.get(model.path);
    return was ? [{ ...model, former: was }] : [];
  });
  const grown = updates.filter(
    (file) => !isAt(file, target.characterPath) && animationsOnlyIn(file.rig, file.former).length > 0,
  );
  const edits = [
    ...(character ? [setCharacter(character.path)] : []),
    ...(rig ? reshaped.map((model) => fitClipFile(model.path, model.rig, rig)) : []),
    addClipFiles([...clips, ...grown], rig),
  ];
  const after = applyEdits(changed?.model ?? before, edits);

  const donor = isChange && former && clipsOfFile(after.settings, former.path).length > 0 ? former : undefined;
  const change = changed &&
    character && {
      ...changed,
      hasNewRagdoll: refitsRagdoll(before, after),
      character,
      donor,
      former: isChange ? former : undefined,
    };
  return {
    model: after,
    rig,
    clipFiles: [...named, ...clips, ...(donor ? [donor] : [])],
    hasNewClips: isChange || clips.length > 0,
    report: describeAdoption({ model: after, rig, change, clips, named, reshaped, updates, unused }),
    alternative: alternativeTo(roles, isChange && former !== undefined),
  };
}

/** A file may have been meant as the character or for its clips, so the likeliest role not taken is offered. */
function alternativeTo(roles: Roles, tookOver: boolean): { label: string; roles: Roles } | undefined {
  const { character, clips, named = [], unused = [] } = roles;
  const bodies = [...clips, ...unused].filter(({ rig }) => rig.hasMesh && !isUnrigged(rig));
  const second = character && chooseCharacter(bodies, undefined);
  if (second) {
    const others = [character, ...clips, ...unused].filter((model) => model !== second);
    return {
      label: `Make ${baseName(second.path)} the character`,
      roles: { character: second, named, ...byClips(others) },
    };
  }
  const [lone, ...others] = [...(character ? [character] : []), ...clips, ...named];
  if (!lone || others.length > 0) return undefined;
  if (character)
    return tookOver && hasClips(lone.rig) ? { label: "Use its clips only", roles: { clips: [lone] } } : undefined;
  // Taking a file that the graph asked for is no guess, unless it is a body.
  if (named.length > 0 && !lone.rig.hasMesh) return undefined;
  return { label: "Make it the character", roles: { character: lone, clips: [] } };
}

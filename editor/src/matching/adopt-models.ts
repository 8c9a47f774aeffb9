import type { Rig } from "@animgraph/runtime";
import { type Character, filesOfModel } from "../character/character.ts";
import { characterPath, characterStore, knownCharacter, supplyCharacter } from "../character/store.ts";
import { toDocument } from "../document/convert.ts";
import { setCharacter } from "../document/edits/settings.ts";
import { getKey } from "../document/json.ts";
import type { Model } from "../document/model.ts";
import { documentStore, edit } from "../document/store.ts";
import { linkedSources, rememberRig } from "../files/linked-sources.ts";
import { baseName, fileKey } from "../files/paths.ts";
import { clipFilePaths, namedCharacter, projectStore, putFiles } from "../files/project.ts";
import { offerReplacedFiles } from "../files/replaced-files.ts";
import { type NoticeAction, notify } from "../ui/notices.ts";
import { addClipFiles } from "./add-clips.ts";
import { clipCount, counted, describeCorrections, describeFits, listed } from "./adoption-notice.ts";
import { chooseCharacter } from "./choose-character.ts";
import type { RigFile } from "./clip-names.ts";
import { previewIfUnwired } from "./first-look.ts";
import { refersToGraphs } from "./swap/carry-clips.ts";
import { changeCharacter } from "./swap/change-character.ts";
import { showSkeleton } from "./table/store.ts";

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
const hasClips = ({ rig }: RigFile) => rig.animations.some(({ tracks }) => tracks.length > 0);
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
  if (models.length === 0) return;
  adopt({
    character: own ? modelAt(namedCharacter(settings) ?? own.path, own.character) : chosen,
    clips: rest.filter(hasClips),
    named: models.flatMap((model) => placesOf(model).map((path) => modelAt(path, model.character))),
    unused: rest.filter((model) => !hasClips(model)),
  });
}

function adopt(roles: Roles): void {
  const [before, former] = [documentStore.getState().model, presentCharacter()];
  const { character, clips, named = [] } = roles;
  const isChange = character !== undefined && !isAt(character, characterPath());
  const linked = linkedSources(toDocument(before), former?.rig).files;
  const rigAt = (path: string) =>
    named.find((model) => model.path === path)?.rig ?? (getKey(linked, path) as Rig | undefined);
  const changed = isChange ? changeCharacter(before, { former, next: character, rigAt }) : undefined;
  const rig = (character ?? former)?.rig;
  const after = addClipFiles(clips, rig)(changed?.model ?? (character ? setCharacter(character.path)(before) : before));

  const donor = isChange && former && clipCount(after.settings, [former]) > 0 ? [former] : [];
  storeFiles(character, [...named, ...clips, ...donor]);
  edit(() => after);
  if (rig && (isChange || clips.length > 0)) previewIfUnwired(rig);

  const sources = [...clips, ...donor];
  const fits = rig ? describeFits(after.settings, sources, rig) : [];
  const left = describeLeftOut(roles, changed?.lost ?? [], isChange && refersToGraphs(after));
  const title = titleOf(roles, isChange, after);
  if (title === undefined) return;
  const [fit] = [...fits.filter(({ needsLook }) => needsLook), ...fits];
  notify({
    severity: fit?.needsLook || roles.unused?.length ? "warning" : "info",
    title,
    lines: [
      ...(isChange ? describeCorrections(after.settings) : []),
      ...(isChange && clips.length > 0 ? [`${describeClips(after, clips)}.`] : []),
      ...donor.map(
        (file) =>
          `It plays ${counted(clipCount(after.settings, [file]), "clip")} of ${baseName(file.path)}, which stays in the project.`,
      ),
      ...(isChange && sources.length === 0 && !hasClips(character)
        ? ["It has no clips. Drop files that have some."]
        : []),
      ...fits.flatMap(({ lines }) => lines),
      ...left,
    ],
    action: fit && { label: "Show joint matches", run: () => showSkeleton(fit.skeleton) },
    otherAction: otherReading(roles, isChange ? former : undefined, before),
  });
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

function describeClips({ settings }: Model, files: readonly RigFile[]): string {
  const from = files.length === 1 ? listed(files.map(({ path }) => baseName(path))) : counted(files.length, "file");
  return `Added ${counted(clipCount(settings, files), "clip")} from ${from}`;
}

function titleOf({ character, clips, named = [], unused = [] }: Roles, isChange: boolean, after: Model) {
  if (character && isChange) return `${baseName(character.path)} is now the character`;
  if (clips.length > 0) return describeClips(after, clips);
  const names = [...new Set(named.map(({ path }) => baseName(path)))];
  if (names.length === 1) return `${listed(names)} was added to the project as a clip file`;
  if (names.length > 1) return `${listed(names)} were added to the project as clip files`;
  return character && unused.length > 0 ? `Opened ${baseName(character.path)} only` : undefined;
}

function describeLeftOut({ unused = [] }: Roles, lost: readonly string[], hasReferences: boolean): string[] {
  const names = unused.map(({ path }) => baseName(path));
  return [
    ...(lost.length > 0 ? [`The graph's masks or nodes named what it lacks: ${listed(lost)}.`] : []),
    ...(hasReferences ? ["Joint names in referenced graphs are not changed."] : []),
    ...(names.length > 0 ? [`Left out, having no clips: ${listed(names)}. A graph has one character.`] : []),
  ];
}

/** A lone file may have been meant as the character or for its clips, so the reading not taken is offered. */
function otherReading(roles: Roles, former: ModelAt | undefined, before: Model): NoticeAction | undefined {
  const { character, clips, named = [] } = roles;
  const [lone, ...others] = [...(character ? [character] : []), ...clips, ...named];
  if (!lone || others.length > 0 || (character && !(former && hasClips(lone)))) return undefined;
  const { model: after, openCount } = documentStore.getState();
  const run = () => {
    const now = documentStore.getState();
    if (now.openCount !== openCount) return;
    const isUntouched = now.model === after;
    if (isUntouched && after !== before) now.undo();
    adopt(character ? { character: isUntouched ? undefined : former, clips: [lone] } : { character: lone, clips: [] });
  };
  return { label: character ? "Use its clips only" : "Make it the character", run };
}

import { type Character, filesOfModel } from "../character/character.ts";
import { characterPath, knownCharacter, supplyCharacter } from "../character/store.ts";
import { setCharacter } from "../document/edits/settings.ts";
import { documentStore, edit } from "../document/store.ts";
import { fileKey } from "../files/paths.ts";
import { clipFilePaths, namedCharacter, projectStore, putFiles } from "../files/project.ts";
import { offerReplacedFiles } from "../files/replaced-files.ts";
import { notify } from "../ui/notices.ts";

export interface DroppedModel {
  /** Where it goes in the project, unless the document has a place for a file of its name. */
  readonly path: string;
  readonly character: Character;
}

/** Adds the models that the graph's clips name to the project, and makes another the character. */
export function adoptModels(models: readonly DroppedModel[]): void {
  const { settings } = documentStore.getState().model;
  const clipPathsOf = (path: string) => clipFilePaths(settings).filter((each) => fileKey(each) === fileKey(path));
  const others = models.filter(({ path }) => clipPathsOf(path).length === 0);
  const chosen = models.find(({ path }) => fileKey(path) === fileKey(characterPath())) ?? others[0];
  const named = namedCharacter(settings);
  const wanted = models.filter((model) => model === chosen || !others.includes(model));
  for (const model of wanted) {
    const { path, character } = model;
    const ownPath = named !== undefined && fileKey(named) === fileKey(path) ? named : path;
    const paths = [...clipPathsOf(path), ...(model === chosen ? [ownPath] : [])];
    const added = new Map(paths.flatMap((each) => [...filesOfModel(character, each)]));
    const namesake = model === chosen ? knownCharacter(path) : undefined;
    const undoable = namesake ? filesOfModel(namesake, ownPath) : [];
    offerReplacedFiles(new Map([...undoable, ...projectStore.getState().files]), added);
    if (model === chosen) {
      supplyCharacter(character);
      edit(setCharacter(ownPath));
    } else notify({ severity: "info", title: `${character.fileName} was added to the project as a clip file` });
    putFiles(added);
  }
  if (chosen && wanted.length < models.length) {
    const lines = ["A graph has one character, and no clip names the other models, so they were left out."];
    notify({ severity: "warning", title: `Opened ${chosen.character.fileName} only`, lines });
  }
}

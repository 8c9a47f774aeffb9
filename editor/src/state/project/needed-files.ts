// Which model files come and go with an edit.
import { toDocument } from "@animgraph/pipeline/document/convert.ts";
import type { FileChanges } from "@animgraph/pipeline/document/history.ts";
import type { Model } from "@animgraph/pipeline/document/model.ts";
import { clipFilePaths } from "@animgraph/pipeline/document/stored-settings.ts";
import { type Bytes, filesOfModel, modelAmong } from "@animgraph/pipeline/files/model-file.ts";
import { cleanPath, fileKey } from "@animgraph/pipeline/files/paths.ts";
import { linksOf } from "@animgraph/pipeline/project/linked-graphs.ts";
import { findFile, MANNEQUIN_FILE, type ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { knownModel, recentCharacter } from "../page/characters.ts";
import { characterPath } from "./character.ts";
import { type Attachments, withChanges } from "./files.ts";

/** The model that a path leads to, with its buffers and textures, each where a game will look for it. */
export function modelFiles(files: ProjectFiles, path: string): ProjectFiles {
  const bytes = findFile(files, path);
  return bytes ? filesOfModel(knownModel(bytes) ?? modelAmong(files, path, bytes), path) : new Map();
}

/** What a project lacks at its character's path: its own namesake, or else a character that was showing lately. */
export function lackingCharacterFiles(files: ProjectFiles, path: string): ProjectFiles {
  if (files.has(cleanPath(path))) return new Map();
  const recent = findFile(files, path) ? undefined : recentCharacter(path);
  return recent ? filesOfModel(recent, path) : modelFiles(files, path);
}

/** The paths of the files that these models are read from. */
function pathsBehind(files: ProjectFiles, models: readonly string[]): Set<string> {
  const wanted = models.flatMap((path) => [...modelFiles(files, path)]);
  const elsewhere = new Set<Bytes>(wanted.flatMap(([path, bytes]) => (files.has(path) ? [] : [bytes])));
  const found = [...files].flatMap(([path, bytes]) => (elsewhere.has(bytes) ? [path] : []));
  return new Set([...wanted.map(([path]) => path), ...found]);
}

/** The `added` files that are new, and the removal of the models that the edit leaves without a use. */
export function fileChangesOf(before: Model, after: Model, held: Attachments, added: ProjectFiles): FileChanges {
  const changes = new Map<string, Bytes | undefined>([...added].map(([path, bytes]) => [cleanPath(path), bytes]));
  if (after.settings !== before.settings || added.size > 0) {
    const modelsOf = ({ settings }: Model) => [characterPath(settings, held.standIn), ...clipFilePaths(settings)];
    const [former, named] = [modelsOf(before), modelsOf(after)];
    if (named[0] !== former[0])
      for (const [path, bytes] of lackingCharacterFiles(withChanges(held.files, changes), named[0]!))
        changes.set(path, bytes);

    const files = withChanges(held.files, changes);
    const isMissing = (path: string) => fileKey(path) !== MANNEQUIN_FILE && !findFile(files, path);
    // A path with a slip in it must not cost the project its model.
    const hasSlip = named.some((path) => !former.includes(path) && isMissing(path));
    const left = former.filter((path) => !named.includes(path) || changes.has(cleanPath(path)));
    if (left.length > 0 && !hasSlip) {
      const needed = pathsBehind(files, [...named, ...linksOf(toDocument(after), files).clipFiles]);
      for (const path of pathsBehind(held.files, left)) if (!needed.has(path)) changes.set(path, undefined);
    }
  }
  return new Map([...changes].filter(([path, bytes]) => held.files.get(path) !== bytes));
}

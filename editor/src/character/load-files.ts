import { limits } from "@animgraph/runtime/authoring";
import { setCharacter } from "../document/edits/settings.ts";
import { documentStore, edit } from "../document/store.ts";
import { fileKey } from "../files/paths.ts";
import { clipFilePaths, namedCharacter, projectStore, putFiles } from "../files/project.ts";
import { offerReplacedFiles } from "../files/replaced-files.ts";
import { notify } from "../ui/notices.ts";
import { type Bytes, type Character, filesOfModel, isModelFileName, readCharacter } from "./character.ts";
import { characterPath, knownCharacter, supplyCharacter, whileLoading } from "./store.ts";

/**
 * Adds the models that the graph's clips name to the project, and makes another among these files the character.
 * The rest are buffers and textures. Reports its own errors.
 */
export async function loadCharacterFiles(files: readonly File[]): Promise<void> {
  const models = files.filter((file) => isModelFileName(file.name));
  if (models.length === 0) {
    notify({
      severity: "error",
      title: `Could not open ${files.map((file) => file.name).join(", ")}`,
      lines: ["A character is a .glb file, or a .gltf file dropped together with its buffers and textures."],
    });
    return;
  }
  const clipPaths = clipFilePaths(documentStore.getState().model.settings);
  const clipPathsOf = (file: File) => clipPaths.filter((path) => fileKey(path) === fileKey(file.name));
  const others = models.filter((file) => clipPathsOf(file).length === 0);
  const chosen = models.find((file) => fileKey(file.name) === fileKey(characterPath())) ?? others[0];
  const resources = files.filter((file) => !models.includes(file));

  const wanted = models.filter((file) => file === chosen || !others.includes(file));
  const load = async (file: File) => {
    const model = await readModel(file, resources);
    const paths = [...clipPathsOf(file), ...(file === chosen ? [pathForCharacter(file.name)] : [])];
    const added = new Map(paths.flatMap((path) => [...filesOfModel(model, path)]));
    const namesake = file === chosen ? knownCharacter(file.name) : undefined;
    const undoable = namesake ? filesOfModel(namesake, pathForCharacter(file.name)) : [];
    offerReplacedFiles(new Map([...undoable, ...projectStore.getState().files]), added);
    if (file === chosen) adopt(model);
    else notify({ severity: "info", title: `${file.name} was added to the project as a clip file` });
    putFiles(added);
  };
  await Promise.all(wanted.map((file) => whileLoading(file.name, () => load(file))));
  if (chosen && wanted.length < models.length) {
    const lines = ["A graph has one character, and no clip names the other models, so they were left out."];
    notify({ severity: "warning", title: `Opened ${chosen.name} only`, lines });
  }
}

/** A document that already names this file keeps its path, folders included. */
function pathForCharacter(fileName: string): string {
  const path = namedCharacter(documentStore.getState().model.settings);
  return path !== undefined && fileKey(path) === fileKey(fileName) ? path : fileName;
}

function adopt(character: Character) {
  supplyCharacter(character);
  edit(setCharacter(pathForCharacter(character.fileName)));
}

async function readModel(model: File, others: readonly File[]): Promise<Character> {
  const resources = new Map<string, Bytes>();
  for (const file of others) resources.set(fileKey(file.name), await readBytes(file));
  return readCharacter({ fileName: model.name, bytes: await readBytes(model), resources });
}

async function readBytes(file: File): Promise<Bytes> {
  if (file.size > limits.modelBytes) {
    const limit = `${limits.modelBytes / 2 ** 20} MB`;
    throw new Error(`${file.name} is past the limit of ${limit}. Shrink its textures, or move clips into other files.`);
  }
  return new Uint8Array(await file.arrayBuffer());
}

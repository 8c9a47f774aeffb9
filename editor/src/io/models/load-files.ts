import type { Character } from "@animgraph/pipeline/files/model-file.ts";
import { placeModels } from "@animgraph/pipeline/import/place-models.ts";
import { isModelSource, MODEL_EXTENSIONS, MODEL_KINDS, SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { describeSources, type Source, toSources } from "@animgraph/pipeline/import/sources.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { inTurn, runJob } from "../reading/job.ts";
import { pickFiles } from "../reading/pick-files.ts";
import { adoptModels } from "./adopt-models.ts";

/** Adds the models among these files and zips to the open project, whatever graphs there are. Reports its own errors. */
export async function loadCharacterFiles(files: readonly File[]): Promise<void> {
  const picked = toSources(files);
  if (picked.length === 0) return;
  const load = async () => {
    const models = await readPickedModels(picked);
    if (models.length > 0) adoptModels(models);
  };
  await whileLoading(describeSources(picked), () => inTurn(load));
}

/** Asks for a model and reads it, leaving the project as it is. Reports its own errors, and then gives undefined. */
export async function chooseModel(): Promise<Character | undefined> {
  const picked = toSources(await pickFiles(MODEL_EXTENSIONS));
  if (picked.length === 0) return undefined;
  let chosen: Character | undefined;
  await whileLoading(describeSources(picked), async () => {
    chosen = (await inTurn(() => readPickedModels(picked, { onlyOne: true })))[0]?.character;
  });
  return chosen;
}

function readPickedModels(picked: readonly Source[], { onlyOne = false } = {}) {
  return runJob(`Reading ${describeSources(picked)}`, async (job) => {
    const reader = new SourceReader(job);
    const sources = await reader.unpack(picked);
    const models = sources.filter(isModelSource);
    if (models.length === 0 && !reader.hasFailures) throw new Error(MODEL_KINDS);
    if (onlyOne && models.length > 1)
      throw new Error(`There are ${models.length} models. Choose one, with its buffers and textures.`);
    const read = await reader.readModels(models, sources);
    reader.announce();
    return placeModels(read, sources);
  });
}

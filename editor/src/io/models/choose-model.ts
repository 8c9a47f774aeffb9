import { type Character, filesOfModel } from "@animgraph/pipeline/files/model-file.ts";
import { placeModels } from "@animgraph/pipeline/import/place-models.ts";
import { isModelSource, MODEL_EXTENSIONS, MODEL_KINDS, SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { describeSources, type Source, toSources } from "@animgraph/pipeline/import/sources.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { inTurn, runJob } from "../reading/job.ts";
import { pickFiles } from "../reading/pick-files.ts";

export interface ChosenModel {
  readonly path: string;
  readonly character: Character;
  /** The model at `path`, with its buffers and textures. */
  readonly files: ProjectFiles;
}

async function readOne(picked: readonly Source[], reader: SourceReader): Promise<ChosenModel | undefined> {
  const sources = await reader.unpack(picked);
  const models = sources.filter(isModelSource);
  if (models.length === 0 && !reader.hasFailures) throw new Error(MODEL_KINDS);
  if (models.length > 1)
    throw new Error(`There are ${models.length} models. Choose one, with its buffers and textures.`);
  const [model] = placeModels(await reader.readModels(models, sources), sources);
  reader.announce();
  return model && { path: model.path, character: model.character, files: filesOfModel(model.character, model.path) };
}

/** Asks for a model and reads it, leaving the project as it is. Reports its own errors, and then gives undefined. */
export async function chooseModel(): Promise<ChosenModel | undefined> {
  const picked = toSources(await pickFiles(MODEL_EXTENSIONS));
  if (picked.length === 0) return undefined;
  const name = describeSources(picked);
  let chosen: ChosenModel | undefined;
  await whileLoading(name, async () => {
    chosen = await inTurn(() => runJob(`Reading ${name}`, (job) => readOne(picked, new SourceReader(job))));
  });
  return chosen;
}

import { placeModels } from "@animgraph/pipeline/import/place-models.ts";
import { isModelSource, MODEL_KINDS, SourceReader } from "@animgraph/pipeline/import/read-sources.ts";
import { describeSources, toSources } from "@animgraph/pipeline/import/sources.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { inTurn, runJob } from "../reading/job.ts";
import { adoptModels } from "./adopt-models.ts";

/** Adds the models among these files and zips to the open project, whatever graphs there are. Reports its own errors. */
export async function loadCharacterFiles(files: readonly File[]): Promise<void> {
  const picked = toSources(files);
  if (picked.length === 0) return;
  const name = describeSources(picked);
  const load = async () => {
    const models = await runJob(`Reading ${name}`, async (job) => {
      const reader = new SourceReader(job);
      const sources = await reader.unpack(picked);
      if (!sources.some(isModelSource) && !reader.hasFailures) throw new Error(MODEL_KINDS);
      const read = await reader.readModels(sources.filter(isModelSource), sources);
      reader.announce();
      return placeModels(read, sources);
    });
    if (models.length > 0) adoptModels(models);
  };
  await whileLoading(name, () => inTurn(load));
}

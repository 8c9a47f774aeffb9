import { checkFileCount } from "../files/check-size.ts";
import type { ProjectContents } from "../project/project-files.ts";
import { placeModels } from "./place-models.ts";
import type { ReadModel } from "./read-model.ts";
import { packedProjects, readPackedProject } from "./read-packed-project.ts";
import { isModelSource, MODEL_KINDS, type SourceReader } from "./read-sources.ts";
import { isClutter, isO3deFileName, type Source } from "./sources.ts";

/** All that a drop holds, read and ready to be put in the project. */
export interface Drop {
  /** The first folder or zip that has a graph in it. */
  readonly project: ProjectContents | undefined;
  readonly projectsLeftOut: number;
  /** The JSON files that came in no folder. */
  readonly graphs: readonly File[];
  /** O3DE's graphs, outside any project of ours. */
  readonly foreignGraphs: readonly Source[];
  readonly models: readonly ReadModel[];
}

export async function readDrop(dropped: readonly Source[], reader: SourceReader): Promise<Drop> {
  checkFileCount(dropped.filter(({ path }) => !isClutter(path)).length);
  const sources = await reader.unpack(dropped);
  const graphs = sources.flatMap(({ path, blob }) => (/^[^/]*\.json$/i.test(path) && blob instanceof File ? blob : []));
  const packs = [...(await packedProjects(sources)).values()];
  const project = packs[0] && (await readPackedProject(packs[0], reader));

  const packed = new Set(packs.flat());
  const others = sources.filter((source) => !packed.has(source));
  const models = others.filter(isModelSource);
  const foreignGraphs = others.filter(({ path }) => isO3deFileName(path));
  if (!project && graphs.length + foreignGraphs.length + models.length === 0 && !reader.hasFailures) {
    throw new Error(`There is no graph and no model. ${MODEL_KINDS}`);
  }
  const read = await reader.readModels(models, others);
  reader.announce();
  return {
    project,
    projectsLeftOut: Math.max(0, packs.length - 1),
    graphs,
    foreignGraphs,
    models: placeModels(read, others),
  };
}

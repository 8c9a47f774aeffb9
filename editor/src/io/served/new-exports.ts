import { describeUpdate } from "@animgraph/pipeline/character/adoption-notice.ts";
import type { ProjectFiles } from "@animgraph/pipeline/project/project-files.ts";
import { knownModel, readModelAt } from "../../state/page/characters.ts";

/** The animations that the project's models gain and lose with the files that were read from disk. */
export async function describeNewExports(held: ProjectFiles, read: ProjectFiles): Promise<string[]> {
  const files = new Map([...held, ...read]);
  const lines = [...read].map(async ([path, bytes]) => {
    const before = held.get(path);
    const former = before && knownModel(before);
    // The project reports a file that cannot be read, once it has it.
    const next = former && (await readModelAt(files, path, bytes).catch(() => undefined));
    return next ? describeUpdate({ path, rig: next.rig, former: former.rig }) : [];
  });
  return (await Promise.all(lines)).flat();
}

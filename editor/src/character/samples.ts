import { parseDocument } from "@animgraph/runtime/authoring";
import { openProject } from "../storage/open-project.ts";
import { fetchSampleFile, loadMannequin } from "./built-in.ts";
import { whileLoading } from "./store.ts";

/** Opens one of the graphs in `public/samples`, on the mannequin. Reports its own errors. */
export function openSample(id = "locomotion"): Promise<void> {
  const fileName = `${id}.animgraph.json`;
  return whileLoading(fileName, async () => {
    const [bytes] = await Promise.all([fetchSampleFile(fileName), loadMannequin()]);
    openProject({ document: parseDocument(bytes), fileName, files: new Map() }, { untouched: true });
  });
}

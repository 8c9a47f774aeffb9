import { MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import { parseDocument } from "@animgraph/runtime/authoring";
import { flushSync } from "react-dom";
import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { selectNodes } from "../document/selection.ts";
import { documentStore } from "../document/store.ts";
import { openProject } from "../storage/open-project.ts";
import { fetchSampleFile, loadMannequin } from "./built-in.ts";
import { whileLoading } from "./store.ts";

/**
 * Opens one of the graphs in `public/samples`, on the character that it names. Reports its own errors.
 * The `featured` node is selected, so that the viewport draws its work.
 */
export function openSample(id = "locomotion", featured?: string): Promise<void> {
  const fileName = `${id}.animgraph.json`;
  return whileLoading(fileName, async () => {
    const [bytes] = await Promise.all([fetchSampleFile(fileName), loadMannequin()]);
    const document = parseDocument(bytes);
    const { character = MANNEQUIN_FILE } = document;
    const files = new Map(character === MANNEQUIN_FILE ? [] : [[character, await fetchSampleFile(character)]]);
    // A canvas that opens on a selection would frame that alone.
    flushSync(() => openProject({ document, fileName, files }, { untouched: true }));
    selectNodes(
      [...nodePaths(documentStore.getState().model)].flatMap(([node, path]) => (path === featured ? node : [])),
    );
  });
}

import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { MANNEQUIN_FILE } from "@animgraph/pipeline/project/project-files.ts";
import { linkedFiles, parseDocument } from "@animgraph/runtime/authoring";
import { flushSync } from "react-dom";
import { fetchSampleFile, loadMannequin } from "../../state/page/characters.ts";
import { whileLoading } from "../../state/page/loading.ts";
import { selectNodes } from "../../state/select.ts";
import { currentModel, openProject } from "../../state/workspace.ts";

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
    const { graphs, clipFiles } = linkedFiles(document);
    const paths = [character, ...graphs, ...clipFiles].filter((path) => path !== MANNEQUIN_FILE);
    const files = new Map(await Promise.all(paths.map(async (path) => [path, await fetchSampleFile(path)] as const)));
    // A canvas that opens on a selection would frame that alone.
    flushSync(() => openProject({ document, fileName, files }, { untouched: true }));
    selectNodes([...nodePaths(currentModel())].flatMap(([node, path]) => (path === featured ? node : [])));
  });
}

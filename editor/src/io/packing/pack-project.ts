import { describeError } from "@animgraph/pipeline/files/describe-error.ts";
import type { Bytes } from "@animgraph/pipeline/files/model-file.ts";
import { baseName, cleanPath } from "@animgraph/pipeline/files/paths.ts";
import { characterOf, isBuiltIn, neededFiles } from "@animgraph/pipeline/project/needed-files.ts";
import { writeDocument } from "../../state/page/catalog.ts";
import { loadMannequin } from "../../state/page/characters.ts";
import type { ProjectData } from "../../state/project/project.ts";
import { customNodesAddress } from "../served/custom-nodes.ts";
import type { Reply, Request } from "./worker.ts";

async function requestFor(project: ProjectData, error: number): Promise<Request> {
  const fileName = baseName(project.fileName);
  const files = new Map<string, Bytes>([[fileName, new TextEncoder().encode(writeDocument(project.document))]]);
  const missing: string[] = [];
  for (const file of neededFiles(project)) {
    const bytes = isBuiltIn(file) ? (await loadMannequin()).bytes : file.bytes;
    if (bytes) files.set(cleanPath(file.path), bytes);
    else missing.push(cleanPath(file.path));
  }
  return { fileName, files, missing, standIn: characterOf(project), error, nodesAddress: customNodesAddress() };
}

/**
 * Packs a project in a worker, to an error in millimetres. `report` hears of each step, and then of the result or the
 * problems. Returns a function that cancels it.
 */
export function packProject(project: ProjectData, error: number, report: (reply: Reply) => void): () => void {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  let isOver = false;
  function stop() {
    isOver = true;
    worker.terminate();
  }
  function hear(reply: Reply) {
    if (isOver) return;
    if (!("step" in reply)) stop();
    report(reply);
  }
  worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
  worker.onerror = worker.onmessageerror = () =>
    hear({ problems: ["Packing stopped. Check that the editor's server is running, reload the page and try again."] });
  requestFor(project, error)
    .then((request) => worker.postMessage(request))
    .catch((failure: unknown) => hear({ problems: describeError(failure) }));
  return stop;
}

import { Cancelled } from "@animgraph/pipeline/files/describe-error.ts";
import type { ReadModel } from "@animgraph/pipeline/import/read-model.ts";
import { type Job, type Progress, tasks, type Tasks } from "@animgraph/pipeline/import/tasks.ts";
import { readBody } from "@animgraph/runtime/fit";
import { loadingStore } from "../../state/page/loading.ts";
import { notify } from "../../ui/notices.ts";
import { createQueue } from "./queue.ts";
import type { Reply, Request } from "./worker.ts";

function tasksInWorker(signal: AbortSignal): Tasks {
  let worker: Worker | undefined;
  const stop = () => {
    worker?.terminate();
    worker = undefined;
  };
  signal.addEventListener("abort", stop);
  const send = <Result>(request: Request) =>
    new Promise<Result>((resolve, reject) => {
      signal.throwIfAborted();
      signal.onabort = () => reject(signal.reason);
      worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }: MessageEvent<Reply>) =>
        "problem" in data ? reject(new Error(data.problem.join("\n"))) : resolve(data.result as Result);
      worker.onerror = worker.onmessageerror = () => {
        stop();
        reject(new Error("The file reader stopped. Reload the page and try again."));
      };
      worker.postMessage(request);
    });
  return {
    async readModel(input) {
      const read = await send<ReadModel>({ name: "readModel", input });
      // Adopting a drop needs every body, and would read them all in one long task.
      readBody(read.character.rig);
      return read;
    },
    unzip: (input) => send({ name: "unzip", input }),
  };
}

/** Does some reading off the page's thread, with progress and a Cancel button. `read` must change nothing. */
export async function runJob<Result>(label: string, read: (job: Job) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = () => controller.abort(new Cancelled());
  const report = (progress: Progress) => {
    signal.throwIfAborted();
    loadingStore.setState({ job: { ...progress, cancel } });
  };
  try {
    report({ label, done: 0, total: 1 });
    // Node has no web workers.
    const result = await read({ ...(typeof Worker === "undefined" ? tasks : tasksInWorker(signal)), report, notify });
    signal.throwIfAborted();
    return result;
  } finally {
    cancel();
    loadingStore.setState({ job: undefined });
  }
}

/** Waits for earlier loads, so that drops take effect in the order in which they were made. */
export const inTurn = createQueue();

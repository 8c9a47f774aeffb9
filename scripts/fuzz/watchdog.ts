import { Worker } from "node:worker_threads";

export interface Caps {
  /** Of CPU, so that a busy machine is no fault. */
  readonly seconds: number;
  /** Of the whole process, since array buffers and the kernels' memory are outside the JavaScript heap. */
  readonly megabytes: number;
  /** What to print, so that the case can be run again. */
  readonly repeat: string;
}

/** Returns a function to call before each case. A case that passes its caps ends the process. */
export function startWatchdog(): (caps: Caps) => void {
  const thread = new Worker(new URL("watchdog-thread.mjs", import.meta.url), { execArgv: [] });
  thread.unref();
  return (caps) => thread.postMessage(caps);
}

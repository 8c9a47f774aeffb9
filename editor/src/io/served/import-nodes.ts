import type { NodeDefinition } from "@animgraph/runtime";
import * as runtime from "@animgraph/runtime";
import * as authoring from "@animgraph/runtime/authoring";

/** Runs the modules of `animgraph edit --nodes`, in the page or in a worker. */
export async function importNodes(address: string): Promise<NodeDefinition[]> {
  // The server has pointed the modules' imports of the runtime at this global.
  Reflect.set(globalThis, "animgraphRuntime", { runtime, authoring });
  return ((await import(/* @vite-ignore */ address)) as { default: NodeDefinition[] }).default;
}

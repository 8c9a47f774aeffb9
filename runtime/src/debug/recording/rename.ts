import type { Graph } from "../../graph/instance/instance.ts";
import type { Call } from "../../graph/instance/observer.ts";

/** Gives today's name for a name in the graph that played a recorded frame. A node is named by its path. */
export type Rename = (kind: "parameter" | "node" | "clip" | "mask" | "clip set", name: string, graph: Graph) => string;

export const sameName: Rename = (_, name) => name;

export function renameCall(call: Call, graph: Graph, rename: Rename): Call {
  if (call.call === "set") return { ...call, parameter: rename("parameter", call.parameter, graph) };
  if (call.call === "useClipSet") return { ...call, clipSet: call.clipSet && rename("clip set", call.clipSet, graph) };
  if ("state" in call) return { ...call, state: rename("node", call.state, graph) };
  const slot = rename("node", call.slot, graph);
  if (call.call !== "play") return { ...call, slot };
  const mask = call.mask === undefined ? undefined : rename("mask", call.mask, graph);
  return { ...call, slot, clip: rename("clip", call.clip, graph), mask };
}

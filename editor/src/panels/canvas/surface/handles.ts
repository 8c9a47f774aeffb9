import type { SidedPin } from "@animgraph/pipeline/document/nodes/fitting.ts";
import type { Wire } from "@animgraph/pipeline/document/nodes/wires.ts";
import type { Connection, Edge } from "@xyflow/react";

/** React Flow puts a handle's id into CSS selectors, and a parameter's name may hold any character, or none. */
export function handleId(port: string): string {
  return port.replace(/\W/g, (character) => `%${character.charCodeAt(0)};`) || "%";
}

export function portOfHandle(id: string | null | undefined): string {
  if (!id || id === "%") return "";
  return id.replace(/%(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));
}

export function wireOf({ source, sourceHandle, target, targetHandle }: Connection | Edge): Wire {
  return {
    from: { node: source, port: portOfHandle(sourceHandle) },
    to: { node: target, port: portOfHandle(targetHandle) },
  };
}

interface HandleRef {
  readonly nodeId: string;
  readonly id?: string | null | undefined;
  readonly type: "source" | "target";
}

export function pinOfHandle({ nodeId, id, type }: HandleRef): SidedPin {
  return { side: type, node: nodeId, port: portOfHandle(id) };
}

import type { Connection, Edge } from "@xyflow/react";
import type { Wire } from "../document/wires.ts";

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

/** The wire that a drag between two handles would make, in either direction. None if they are on the same side. */
export function wireBetween(start: HandleRef, end: HandleRef): Wire | undefined {
  if (start.type === end.type) return undefined;
  const [from, to] = start.type === "source" ? [start, end] : [end, start];
  return {
    from: { node: from.nodeId, port: portOfHandle(from.id) },
    to: { node: to.nodeId, port: portOfHandle(to.id) },
  };
}

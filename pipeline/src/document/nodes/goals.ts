import type { InputPort } from "@animgraph/runtime/authoring";
import type { GraphNode, Model } from "../model.ts";
import { portsOfNode } from "./node-data.ts";

/** The node's inputs that are positions in the world. */
export function goalsOf(model: Model, node: GraphNode): [id: string, port: InputPort][] {
  return Object.entries(portsOfNode(model, node).inputs).filter(([, port]) => port.worldPosition);
}

export function hasGoals(model: Model): boolean {
  return [...model.nodes.values()].some((node) => goalsOf(model, node).length > 0);
}

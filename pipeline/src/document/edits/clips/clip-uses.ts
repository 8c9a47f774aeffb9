// Which clips a pose is made from, as far as the document tells.

import { isMachine } from "../../machine/transitions.ts";
import { childrenOf, type GraphNode, type Model, type NodeId } from "../../model.ts";
import { clipsOf, definitionOf, resultsOf, storedAttributes, typeOf } from "../../nodes/node-data.ts";
import { outputPort, type Pin, type Wire, wiringOf } from "../../nodes/wires.ts";

/** Some clips, in some of the nodes that play them. */
export interface ClipUses {
  readonly nodes: readonly GraphNode[];
  readonly clips: readonly string[];
}

/** The kind of these nodes' poses does not follow that of any clip in this document. */
const OWN_KIND = ["bind-pose", "pose-subtract", "reference"];

/** Most controllers work on a full pose only. */
export function isController(node: GraphNode): boolean {
  return ["Controllers", "Physics"].includes(definitionOf(node)?.tab ?? "");
}

function poseWires(model: Model, id: NodeId, side: "entering" | "leaving"): Wire[] {
  const wires = wiringOf(model, model.nodes.get(id)?.parent ?? "")[side].get(id) ?? [];
  return wires.filter(({ from }) => ["pose", "motion"].includes(outputPort(model, from)?.type ?? ""));
}

export function wireInto(model: Model, { node, port }: Pin): Wire | undefined {
  return poseWires(model, node, "entering").find(({ to }) => to.port === port);
}

/** What is added on top of a pose does not change its kind. */
function isLayer(node: GraphNode, port: string): boolean {
  return port === "pose2" && (typeOf(node) === "blend-two-additive" || storedAttributes(node).additiveBlend === true);
}

/** A node and all that its pose is made from, additive layers aside, with the wires between them. */
function upstreamOf(model: Model, last: NodeId): { nodes: GraphNode[]; wires: Set<Wire> } {
  const [ids, nodes, wires] = [new Set([last]), [] as GraphNode[], new Set<Wire>()];
  for (const id of ids) {
    const node = model.nodes.get(id);
    if (!node) continue;
    nodes.push(node);
    for (const inner of isMachine(node) ? childrenOf(model, id) : resultsOf(model, id)) ids.add(inner.id);
    for (const wire of poseWires(model, id, "entering")) {
      if (isLayer(node, wire.to.port)) continue;
      wires.add(wire);
      ids.add(wire.from.node);
    }
  }
  return { nodes, wires };
}

export function clipsBehind(model: Model, id: NodeId): string[] {
  return [...new Set(upstreamOf(model, id).nodes.flatMap(clipsOf))];
}

/**
 * The clips to change, so that a node's pose changes between full and additive. Undefined if that would not do it, or
 * would change another pose too.
 *
 * @param wire The one that the pose leaves by. A state has none.
 */
export function changeableClips(model: Model, id: NodeId, wire?: Wire): ClipUses | undefined {
  const { nodes, wires } = upstreamOf(model, id);
  const isShared = (node: GraphNode) =>
    poseWires(model, node.id, "leaving").some((each) => each !== wire && !wires.has(each));
  if (nodes.some((node) => isShared(node) || isController(node) || OWN_KIND.includes(typeOf(node)))) return undefined;
  return { nodes, clips: [...new Set(nodes.flatMap(clipsOf))] };
}

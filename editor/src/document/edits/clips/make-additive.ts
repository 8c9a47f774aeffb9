import { catalog } from "../../catalog.ts";
import { asObject, getKey, withKey } from "../../json.ts";
import {
  childrenOf,
  type Edit,
  type GraphNode,
  type Model,
  type NodeId,
  type Point,
  withDescendants,
} from "../../model.ts";
import { freeName } from "../../names.ts";
import { clipsOf, definitionOf, storedAttributes } from "../../nodes/node-data.ts";
import { nodeSize } from "../../nodes/node-shape.ts";
import { replaceReferences } from "../../references/references.ts";
import { outputPort, type Pin, type Wire, wiringOf } from "../../nodes/wires.ts";
import { addNode } from "../nodes.ts";
import { setEntry } from "../settings.ts";
import { withData, withNodes } from "../update-nodes.ts";
import { connect } from "../wiring/wires.ts";

const GAP = 24;

function poseWires(model: Model, node: NodeId): Wire[] {
  const { wires } = wiringOf(model, model.nodes.get(node)?.parent ?? "");
  return wires.filter(({ from }) => ["pose", "motion"].includes(outputPort(model, from)?.type ?? ""));
}

function wireInto(model: Model, { node, port }: Pin): Wire | undefined {
  return poseWires(model, node).find(({ to }) => to.node === node && to.port === port);
}

/** The nodes whose clips make up an input's pose. None if any of them feeds something else too, which would break. */
export function clipNodesBehind(model: Model, input: Pin): GraphNode[] {
  const [wires, last] = [poseWires(model, input.node), wireInto(model, input)];
  if (!last) return [];
  const behind = new Set([last.from.node]);
  for (const id of behind) for (const { from, to } of wires) if (to.node === id) behind.add(from.node);
  if (wires.some((wire) => wire !== last && behind.has(wire.from.node) && !behind.has(wire.to.node))) return [];
  return [...behind]
    .flatMap((id) => withDescendants(model, id))
    .flatMap((id) => model.nodes.get(id) ?? [])
    .filter((node) => clipsOf(node).length > 0);
}

/** Makes the clips behind an input differences from the bind pose. A clip that other nodes play too is copied. */
export function makeClipsAdditive(input: Pin): Edit {
  return (model) => {
    const nodes = clipNodesBehind(model, input);
    const elsewhere = new Set([...model.nodes.values()].filter((node) => !nodes.includes(node)).flatMap(clipsOf));
    const copies = new Map<string, string>();
    let result = model;
    for (const id of new Set(nodes.flatMap(clipsOf))) {
      const clips = asObject(result.settings.clips);
      const clip = asObject(getKey(clips, id));
      if (clip.additive !== undefined) continue;
      const name = elsewhere.has(id) ? freeName(`${id} additive`, Object.keys(clips)) : id;
      copies.set(id, name);
      result = setEntry("clips", name, { ...(name !== id && { animation: id }), ...clip, additive: "bind" })(result);
    }
    const follow = (id: string) => copies.get(id) ?? id;
    const changed = nodes.map((node) => {
      const attributes = replaceReferences(
        definitionOf(node)?.attributes ?? {},
        storedAttributes(node),
        "clip",
        follow,
      );
      return withData(node, withKey(node.data, "attributes", attributes));
    });
    return withNodes(result, changed);
  };
}

/** Just under every node that stands in the column of another. */
function spotBelow(model: Model, node: GraphNode): Point {
  const { x = 0, y = 0 } = model.positions.get(node.id) ?? {};
  const bottoms = childrenOf(model, node.parent ?? "").flatMap((other) => {
    const [at, { width, height }] = [model.positions.get(other.id), nodeSize(model, other)];
    return at && Math.abs(at.x - x) < width + GAP ? at.y + height : [];
  });
  return { x, y: Math.max(y, ...bottoms) + GAP };
}

/** Puts a Pose Subtract of the bind pose on the wire into an input. The ids are those of the two new nodes. */
export function subtractBindPose(input: Pin, subtract: NodeId, bind: NodeId): Edit {
  const add =
    (id: NodeId, type: string, under: NodeId): Edit =>
    (model) => {
      const [definition, anchor] = [catalog.get(type), model.nodes.get(under)];
      if (!definition || anchor?.parent === undefined) return model;
      return addNode({ id, container: anchor.parent, definition, position: spotBelow(model, anchor) })(model);
    };
  return (model) => {
    const source = wireInto(model, input)?.from;
    if (!source) return model;
    return [
      add(subtract, "pose-subtract", input.node),
      add(bind, "bind-pose", source.node),
      connect({ from: source, to: { node: subtract, port: "pose1" } }),
      connect({ from: { node: bind, port: "pose" }, to: { node: subtract, port: "pose2" } }),
      connect({ from: { node: subtract, port: "pose" }, to: input }),
    ].reduce((result, change) => change(result), model);
  };
}

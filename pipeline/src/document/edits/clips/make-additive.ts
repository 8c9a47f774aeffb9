import { catalog } from "@animgraph/runtime/authoring";
import { clipSetCells } from "../../clip-sets.ts";
import { asObject, getKey, withKey } from "../../json.ts";
import { nodeSize } from "../../layout/node-shape.ts";
import { childrenOf, type Edit, type GraphNode, type Model, type NodeId, type Point } from "../../model.ts";
import { freeName } from "../../names.ts";
import { clipsOf, typeOf } from "../../nodes/node-data.ts";
import { withNodes } from "../../nodes/update-nodes.ts";
import type { Pin } from "../../nodes/wires.ts";
import { withReferences } from "../../references/node-references.ts";
import { addNode, setAttribute } from "../nodes.ts";
import { insertNode } from "../wiring/splice.ts";
import { connect } from "../wiring/wires.ts";
import { updateClip } from "./clip-settings.ts";
import { type ClipUses, wireInto } from "./clip-uses.ts";

const GAP = 24;

/** What an additive clip is a difference from. */
export type ReferencePose = "bind" | { readonly clip: string; readonly time?: number };

/**
 * Makes clips additive in some nodes, or with no reference pose full again. A clip that may play elsewhere is copied.
 *
 * @param animations The character's. A copy with one's name would take over the nodes that play it.
 */
export function setAdditive(
  { nodes, clips }: ClipUses,
  referenceOf: (clip: string) => ReferencePose | undefined,
  animations: readonly string[],
): Edit {
  return (model) => {
    const own = new Set(nodes.map(({ id }) => id));
    const others = [...model.nodes.values()].filter(({ id }) => !own.has(id));
    const inSets = clipSetCells(model.settings).map(({ replacement }) => replacement);
    const elsewhere = new Set([...others.flatMap(clipsOf), ...inSets]);
    // A referenced graph may play any clip of this one.
    const hasReference = others.some((node) => typeOf(node) === "reference");
    const names = new Map<string, string>();
    let result = model;
    for (const id of clips) {
      const declared = asObject(result.settings.clips);
      const reference = referenceOf(id);
      const isCopied = hasReference || elsewhere.has(id);
      const taken = [...Object.keys(declared), ...animations];
      const name = isCopied ? freeName(`${id} ${reference ? "additive" : "full"}`, taken) : id;
      names.set(id, name);
      const clip = { ...(isCopied && { animation: id }), ...asObject(getKey(declared, id)) };
      result = updateClip(name, () => withKey(clip, "additive", reference))(result);
    }
    const renamed = nodes.map((node) => withReferences(node, "clip", (id) => names.get(id) ?? id));
    return withNodes(result, renamed);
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

/**
 * Puts a Pose Subtract on the wire into an input. It takes away a clip's first frame, or with no clip the bind pose.
 * The ids are those of the two new nodes.
 */
export function subtractReference(input: Pin, clip: string | undefined, subtract: NodeId, reference: NodeId): Edit {
  const add =
    (id: NodeId, type: string, under: NodeId): Edit =>
    (model) => {
      const [definition, anchor] = [catalog.get(type), model.nodes.get(under)];
      if (!definition || anchor?.parent === undefined) return model;
      return addNode({ id, container: anchor.parent, definition, position: spotBelow(model, anchor) })(model);
    };
  const held = clip === undefined ? {} : { clips: [{ clip }], playSpeed: 0, emitEvents: false };
  return (model) => {
    const source = wireInto(model, input)?.from;
    if (!source) return model;
    return [
      add(subtract, "pose-subtract", input.node),
      insertNode(subtract, { from: source, to: input }),
      add(reference, clip === undefined ? "bind-pose" : "motion", source.node),
      ...Object.entries(held).map(([attribute, value]) => setAttribute(reference, attribute, value)),
      connect({ from: { node: reference, port: "pose" }, to: { node: subtract, port: "pose2" } }),
    ].reduce((result, change) => change(result), model);
  };
}

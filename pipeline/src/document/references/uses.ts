import { documentFields, type Fields, nodeFields, transitionFields } from "@animgraph/runtime/authoring";
import { clipSetCells } from "../clip-sets.ts";
import { asObject, getKey } from "../json.ts";
import { transitionList } from "../machine/transition-lists.ts";
import { transitionsOf } from "../machine/transitions.ts";
import { type GraphNode, lineageOf, type Model, type NodeId } from "../model.ts";
import { definitionOf, storedAttributes, typeOf } from "../nodes/node-data.ts";
import { parameterInputsOf } from "../nodes/parameter-inputs.ts";
import { referencesIn, type Target } from "../nodes/references.ts";
import { inputPort, wiringOf } from "../nodes/wires.ts";

/** The things that a document names once and uses anywhere. */
export type NamedKind = "parameter" | "clip" | "mask";

/** Where a clip set says what plays in place of a clip. */
interface ClipSetCell {
  readonly clipSet: string;
  readonly replaced: string;
}

/** One place that names a parameter, a clip or a mask. */
export interface Use {
  readonly name: string;
  /** The label of the pin, the attribute or the transition's key. */
  readonly field: string;
  /** Set for an input that reads a parameter, by a wire or without one. */
  readonly input?: "wired" | "direct";
  readonly by: { readonly node: NodeId; readonly transition?: number } | { readonly clip: string } | ClipSetCell;
}

function parameterUses(model: Model, node: GraphNode): Use[] {
  if (typeOf(node) !== "parameters" || node.parent === undefined) {
    return parameterInputsOf(node).map(({ port, parameter }) => ({
      name: parameter,
      field: inputPort(model, { node: node.id, port })?.label ?? port,
      input: "direct",
      by: { node: node.id },
    }));
  }
  return (wiringOf(model, node.parent).leaving.get(node.id) ?? []).map(({ from, to }) => ({
    name: from.port,
    field: inputPort(model, to)?.label ?? to.port,
    input: "wired",
    by: { node: to.node },
  }));
}

function fieldUses(fields: Fields, values: unknown, kind: Target, by: Use["by"]): Use[] {
  const given = Object.keys(fields).filter((id) => getKey(values, id) !== undefined);
  return given.flatMap((id) => {
    const field = fields[id]!;
    const names = new Set(referencesIn({ [id]: field }, values, kind));
    return [...names].map((name) => ({ name, field: field.label, by }));
  });
}

/** The uses in a node's attributes, actions and transitions. */
export function nodeUses(node: GraphNode, kind: Target): Use[] {
  return [
    ...fieldUses(definitionOf(node)?.attributes ?? {}, storedAttributes(node), kind, { node: node.id }),
    ...fieldUses({ actions: nodeFields.actions }, node.data, kind, { node: node.id }),
    ...transitionList(node.data).flatMap((item, transition) =>
      fieldUses(transitionFields, item, kind, { node: node.id, transition }),
    ),
  ];
}

/** The clips that a clip's own settings name, such as its additive reference. */
export function clipsBehind(entry: unknown): string[] {
  return referencesIn(documentFields.clips.item.fields, entry, "clip");
}

function clipSetUses({ settings }: Model): Use[] {
  return clipSetCells(settings).flatMap(({ set: clipSet, clip: replaced, replacement }) => [
    { name: replaced, field: "Replaced clips", by: { clipSet, replaced } },
    { name: replacement, field: `Replacement for ${replaced}`, by: { clipSet, replaced } },
  ]);
}

/** Every use of one kind of thing. "Show uses" and the clipboard both rest on it. */
export function usesIn(model: Model, kind: NamedKind): Use[] {
  const nodes = [...model.nodes.values()];
  const byNodes = nodes.flatMap((node) => nodeUses(node, kind));
  if (kind === "parameter") return [...nodes.flatMap((node) => parameterUses(model, node)), ...byNodes];
  if (kind === "mask") return byNodes;
  const byClips = Object.entries(asObject(model.settings.clips)).flatMap(([clip, entry]) =>
    clipsBehind(entry).map((name) => ({ name, field: "Additive", by: { clip } })),
  );
  return [...byNodes, ...byClips, ...clipSetUses(model)];
}

/** Where a use is, such as `Legs › Idle → Run`. */
export function placeOfUse(model: Model, { by }: Use): string {
  if ("clip" in by) return `Clip ${by.clip}`;
  if ("clipSet" in by) return `Clip set ${by.clipSet}`;
  const names = lineageOf(model, by.node)
    .slice(1)
    .map(({ name }) => name);
  const transition = by.transition === undefined ? undefined : transitionsOf(model, by.node)[by.transition];
  if (transition) {
    const { isFromAnyState, data } = transition;
    names.push(`${isFromAnyState ? "Any state" : String(data.from)} → ${String(data.to)}`);
  }
  return names.join(" › ");
}

import { documentFields } from "@animgraph/runtime/authoring";
import { asObject } from "./json.ts";
import type { GraphNode, Model, NodeId } from "./model.ts";
import { definitionOf, storedAttributes, typeOf } from "./node-data.ts";
import { referencesIn } from "./references.ts";
import { inputPort, wiringOf } from "./wires.ts";

/** The things that a document names once and uses anywhere. */
export type NamedKind = "parameter" | "clip" | "mask";

/** One place that names a parameter, a clip or a mask. */
export interface Use {
  readonly name: string;
  /** The label of the pin or the attribute. */
  readonly field: string;
  readonly by: { readonly node: NodeId } | { readonly clip: string };
}

function parameterUses(model: Model, node: GraphNode): Use[] {
  if (typeOf(node) !== "parameters" || node.parent === undefined) return [];
  return (wiringOf(model, node.parent).leaving.get(node.id) ?? []).map(({ from, to }) => ({
    name: from.port,
    field: inputPort(model, to)?.label ?? to.port,
    by: { node: to.node },
  }));
}

function attributeUses(node: GraphNode, kind: "clip" | "mask"): Use[] {
  return Object.entries(definitionOf(node)?.attributes ?? {}).flatMap(([id, field]) => {
    const names = new Set(referencesIn({ [id]: field }, storedAttributes(node), kind));
    return [...names].map((name) => ({ name, field: field.label, by: { node: node.id } }));
  });
}

/** The clips that a clip's own settings name, such as its additive reference. */
export function clipsBehind(entry: unknown): string[] {
  return referencesIn(documentFields.clips.item.fields, entry, "clip");
}

/** Every use of one kind of thing. "Show uses" and the clipboard both rest on it. */
export function usesIn(model: Model, kind: NamedKind): Use[] {
  const nodes = [...model.nodes.values()];
  if (kind === "parameter") return nodes.flatMap((node) => parameterUses(model, node));
  const byNodes = nodes.flatMap((node) => attributeUses(node, kind));
  if (kind === "mask") return byNodes;
  const byClips = Object.entries(asObject(model.settings.clips)).flatMap(([clip, entry]) =>
    clipsBehind(entry).map((name) => ({ name, field: "Additive", by: { clip } })),
  );
  return [...byNodes, ...byClips];
}

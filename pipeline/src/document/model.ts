import type { NodeDefinition } from "@animgraph/runtime";
import type { JsonObject } from "./json.ts";

/** Names a node inside the editor. It survives rename and undo, and is never written to a file. */
export type NodeId = string;

export const ROOT_ID: NodeId = "root";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const noteColors = ["grey", "blue", "teal", "yellow", "orange", "pink", "purple"] as const;

/** A group, which holds whatever lies inside its box, or a comment. The runtime sees neither. */
export interface Note extends Box {
  readonly kind: "group" | "comment";
  readonly container: NodeId;
  readonly text: string;
  readonly color: (typeof noteColors)[number];
}

export interface GraphNode {
  readonly id: NodeId;
  /** Its key in its container; empty for the root. */
  readonly name: string;
  readonly parent: NodeId | undefined;
  /** Undefined for a node that has no `nodes` in the file. */
  readonly children: readonly NodeId[] | undefined;
  /** The node as the file has it, less its children. Unchecked, so that a mistake in a file is never dropped. */
  readonly data: unknown;
  /** For a state: the sibling, or the Any State marker, that the file lists it before. See `place-transition.ts`. */
  readonly anchor?: { readonly id: NodeId; readonly rank: number };
  /** The node types that its document knows beside the built-in ones. A container hands them to its new children. */
  readonly customNodes?: readonly NodeDefinition[];
}

/** The open document, as the editor holds it. Immutable: an edit shares all that it leaves alone. */
export interface Model {
  /** The nodes of every container. */
  readonly nodes: ReadonlyMap<NodeId, GraphNode>;
  /** The document's top-level keys other than `root` and `layout`, unchecked. */
  readonly settings: JsonObject;
  /** Apart from `nodes`, so that moving a node leaves all that the runtime sees identical. */
  readonly positions: ReadonlyMap<NodeId, Point>;
  /** The groups and comments of every container. Their ids come from `newNodeId`. */
  readonly notes: ReadonlyMap<NodeId, Note>;
  /** What else the document's `layout` holds, with any notes that could not be read. */
  readonly layout: JsonObject;
}

/** A pure change. It returns the model it was given when there is nothing to change. */
export type Edit = (model: Model) => Model;

export function applyEdits(model: Model, edits: readonly Edit[]): Model {
  return edits.reduce((result, edit) => edit(result), model);
}

/** Random, so that nodes from any two models can meet in one. `randomUUID` is missing from pages served over plain HTTP. */
export function newNodeId(): NodeId {
  return `n${crypto.getRandomValues(new BigUint64Array(1))[0]!.toString(36)}`;
}

export function childrenOf(model: Model, container: NodeId): GraphNode[] {
  return (model.nodes.get(container)?.children ?? []).flatMap((id) => model.nodes.get(id) ?? []);
}

/** The node and its containers, from the root down. */
export function lineageOf(model: Model, id: NodeId): GraphNode[] {
  const node = model.nodes.get(id);
  if (!node) return [];
  return node.parent === undefined ? [node] : [...lineageOf(model, node.parent), node];
}

export function withDescendants(model: Model, id: NodeId): NodeId[] {
  return [id, ...(model.nodes.get(id)?.children ?? []).flatMap((child) => withDescendants(model, child))];
}

export function customNodesOf(model: Model): readonly NodeDefinition[] {
  return model.nodes.get(ROOT_ID)?.customNodes ?? [];
}

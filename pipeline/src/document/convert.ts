import type { GraphDocument, NodeDefinition } from "@animgraph/runtime";
import { ANY_STATE_NAME, readAnchor } from "@animgraph/runtime/authoring";
import { anyStateId } from "./any-state.ts";
import { asList, asObject, getKey, isObject, withKey } from "./json.ts";
import { childrenOf, type GraphNode, type Model, type NodeId, newNodeId, type Point, ROOT_ID } from "./model.ts";
import { readNotes, writeNotes } from "./stored-notes.ts";

/**
 * Reads a document without judging it. Node positions come from `layout.positions`, which maps a node's path to
 * `[x, y]`; a node that is not listed there gets none.
 */
export function fromDocument(
  { root, layout, ...settings }: GraphDocument,
  customNodes: readonly NodeDefinition[] = [],
): Model {
  const nodes = new Map<NodeId, GraphNode>();
  const positions = new Map<NodeId, Point>();
  const ids = new Map<string, NodeId>();
  const storedPositions = getKey(layout, "positions");

  function readPosition(id: NodeId, path: string) {
    const [x, y] = asList(getKey(storedPositions, path));
    if (typeof x === "number" && typeof y === "number" && Number.isFinite(x + y)) positions.set(id, { x, y });
  }

  function read(id: NodeId, name: string, parent: NodeId | undefined, path: string, value: unknown): NodeId {
    const inner = getKey(value, "nodes");
    const children = isObject(inner)
      ? Object.entries(inner).map(([key, child]) => read(newNodeId(), key, id, joinPath(path, key), child))
      : undefined;
    const data = children ? withKey(value, "nodes", undefined) : value;
    nodes.set(id, { id, name, parent, children, data, customNodes });
    ids.set(path, id);
    readPosition(id, path);
    readPosition(anyStateId(id), joinPath(path, ANY_STATE_NAME));
    return id;
  }

  read(ROOT_ID, "", undefined, "", root);
  for (const [path, id] of ids) {
    const [node, anchor] = [nodes.get(id)!, readAnchor(getKey(storedPositions, path))];
    if (!anchor || node.parent === undefined) continue;
    const sibling = path.slice(0, path.length - node.name.length) + anchor.name;
    const other = anchor.name === ANY_STATE_NAME ? anyStateId(node.parent) : ids.get(sibling);
    if (other !== undefined) nodes.set(id, { ...node, anchor: { id: other, rank: anchor.rank } });
  }
  return { nodes, settings, positions, ...readNotes(withKey(layout, "positions", undefined), ids) };
}

/** The model as a document without `layout`: all that the runtime reads. */
export function toPlayableDocument(model: Model): GraphDocument {
  function write({ id, children, data }: GraphNode): unknown {
    if (!children) return data;
    const nodes = Object.fromEntries(childrenOf(model, id).map((child) => [child.name, write(child)]));
    return { ...asObject(data), nodes };
  }

  const root = model.nodes.get(ROOT_ID);
  return { ...model.settings, root: root && write(root) } as GraphDocument;
}

/** The model as a document, with its `layout`. Whatever was wrong in the file that was opened is still in it. */
export function toDocument(model: Model): GraphDocument {
  const paths = nodePaths(model);
  const markers = [...paths].map(([id, path]) => [anyStateId(id), joinPath(path, ANY_STATE_NAME)] as const);
  const positions = [...paths, ...markers]
    .flatMap(([id, path]) => {
      const position = model.positions.get(id);
      return position ? [[path, [position.x, position.y, ...writeAnchor(model, id)]] as const] : [];
    })
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const { notes, ...others } = writeNotes(model, paths);
  const layout = withKey({ ...others, positions: Object.fromEntries(positions) }, "notes", notes);
  return { ...toPlayableDocument(model), layout };
}

/** Nothing for an anchor that is gone, or no longer a sibling. */
function writeAnchor({ nodes }: Model, id: NodeId): unknown[] {
  const { anchor, parent } = nodes.get(id) ?? {};
  if (!anchor || parent === undefined) return [];
  if (anchor.id === anyStateId(parent)) return [ANY_STATE_NAME, anchor.rank];
  const other = nodes.get(anchor.id);
  return other?.parent === parent ? [other.name, anchor.rank] : [];
}

/** Each node's path, such as `ground/gait`. The root's is empty. */
export function nodePaths(model: Model): Map<NodeId, string> {
  const paths = new Map<NodeId, string>([[ROOT_ID, ""]]);
  for (const [id, path] of paths) {
    for (const child of childrenOf(model, id)) paths.set(child.id, joinPath(path, child.name));
  }
  return paths;
}

function joinPath(container: string, name: string): string {
  return container === "" ? name : `${container}/${name}`;
}

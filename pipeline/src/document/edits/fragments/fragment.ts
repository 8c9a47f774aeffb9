import { FORMAT_VERSION, splitWire } from "@animgraph/runtime/authoring";
import { getKey, pickKeys, withKey } from "../../json.ts";
import { notesIn } from "../../layout/boxes.ts";
import { copiedWithout, transitionList, withTransitionList } from "../../machine/transition-lists.ts";
import {
  childrenOf,
  customNodesOf,
  type GraphNode,
  type Model,
  type NodeId,
  ROOT_ID,
  withDescendants,
} from "../../model.ts";
import { definitionOf, typeOf } from "../../nodes/node-data.ts";
import { withNodes, withSources } from "../../nodes/update-nodes.ts";
import { followPaths, pathFollower, withReferences } from "../../references/node-references.ts";
import { clipsBehind, type NamedKind, usesIn } from "../../references/uses.ts";
import { carriedBy } from "../layout/notes.ts";

/** The nodes among these that can be copied: a result node belongs to its tree. */
export function copyable(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): GraphNode[] {
  return childrenOf(model, container).filter((node) => ids.has(node.id) && !definitionOf(node)?.isResult);
}

/** The notes that go with copied nodes: all with all of them, or else each group whose nodes all go, and its notes. */
export function notesWith(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): Set<NodeId> {
  const notes = notesIn(model, container).map(([id]) => id);
  const areCopied = (among: Iterable<NodeId>) => {
    const nodes = copyable(model, container, new Set(among));
    return nodes.length > 0 && nodes.every(({ id }) => ids.has(id));
  };
  if (areCopied(model.nodes.keys())) return new Set(notes);
  const groups = notes.map((id) => carriedBy(model, id).map(([each]) => each)).filter(areCopied);
  return new Set(groups.flat().filter((id) => model.notes.has(id)));
}

/**
 * Some nodes of one container as a model of their own: they are the root's children, with their contents, the wires
 * and transitions between them, those from any state to them, and the parameters, clips and masks that they use, with
 * the parameters' bindings.
 */
export function fragmentOf(model: Model, container: NodeId, ids: ReadonlySet<NodeId>): Model {
  const chosen = copyable(model, container, ids);
  const names = new Set<string | undefined>(chosen.map(({ name }) => name));
  const keepInner = (source: string) => (names.has(splitWire(source)?.node) ? source : undefined);
  const parent = model.nodes.get(container);
  const others = new Set(childrenOf(model, container).flatMap(({ name }) => (names.has(name) ? [] : name)));
  const entry = chosen.find(({ name }) => name === getKey(parent?.data, "entry"))?.name;
  const data = withTransitionList(
    withKey({ type: parent && typeOf(parent) }, "entry", entry),
    copiedWithout(transitionList(parent?.data), others),
  );
  const [children, customNodes] = [chosen.map(({ id }) => id), customNodesOf(model)];
  const root: GraphNode = { id: ROOT_ID, name: "", parent: undefined, children, data, customNodes };
  const nodes: GraphNode[] = [
    root,
    ...chosen.map((node) => ({ ...withSources(node, keepInner), parent: ROOT_ID })),
    ...chosen.flatMap(({ id }) => withDescendants(model, id).slice(1)).flatMap((id) => model.nodes.get(id) ?? []),
  ];
  const inner = new Set(nodes.slice(1).map(({ id }) => id));
  const around = notesWith(model, container, ids);
  const notes = [...model.notes].flatMap(([id, note]) => {
    if (around.has(id)) return [[id, { ...note, container: ROOT_ID }] as const];
    return inner.has(note.container) ? [[id, note] as const] : [];
  });
  const bare = {
    nodes: new Map(nodes.map((node) => [node.id, node])),
    positions: model.positions,
    notes: new Map(notes),
    settings: {},
    layout: {},
  };

  const used = (kind: NamedKind) => new Set(usesIn(bare, kind).map(({ name }) => name));
  const clips = used("clip");
  for (const id of clips) for (const other of clipsBehind(getKey(model.settings.clips, id))) clips.add(other);
  const skeletons = new Set([...clips].map((id) => getKey(getKey(model.settings.clips, id), "skeleton")));
  const settings = {
    format: "animgraph",
    version: FORMAT_VERSION,
    parameters: pickKeys(model.settings.parameters, used("parameter")),
    clips: pickKeys(model.settings.clips, clips),
    skeletons: pickKeys(model.settings.skeletons, skeletons),
    masks: pickKeys(model.settings.masks, used("mask")),
  };
  const layout = withKey({}, "bindings", pickKeys(model.layout.bindings, used("parameter")));
  // A path from the root to a copied node has to start from the fragment's root.
  const rerooted = withReferences(root, "node", pathFollower(model, container, bare, ROOT_ID));
  return followPaths(model, withNodes({ ...bare, settings, layout }, [rerooted]), inner);
}

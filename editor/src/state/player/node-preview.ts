import { nodePaths, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import { setSetting } from "@animgraph/pipeline/document/edits/settings.ts";
import { withKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { type GraphNode, type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, portsOfNode, resultsOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { withNodes } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { followPaths } from "@animgraph/pipeline/document/references/node-references.ts";
import { shownWhole } from "./over-reference.ts";
import type { PreviewSubject } from "./preview.ts";

/** The output that a preview shows. Undefined for a node that gives no pose. */
export function poseOutputOf(model: Model, id: NodeId): string | undefined {
  const node = model.nodes.get(id);
  const definition = node && definitionOf(node);
  // These only show other poses.
  if (!node || definition?.junction || definition?.showsInput) return undefined;
  return Object.entries(portsOfNode(model, node).outputs).find(([, { type }]) => type === "pose")?.[0];
}

/** The node's tree as the whole graph, with the node wired to its result. For a state, a machine that stays in it. */
export function alone(model: Model, id: NodeId): Model {
  const node = model.nodes.get(id);
  const tree = model.nodes.get(node?.parent ?? "");
  if (!node || !tree) return model;
  if (isMachine(tree)) {
    const data = { type: "state-machine", entry: node.name };
    return followPaths(
      model,
      withNodes(model, [
        { ...tree, id: ROOT_ID, parent: undefined, children: [id], data },
        { ...node, parent: ROOT_ID },
      ]),
    );
  }
  const rooted = withNodes(model, [{ ...tree, id: ROOT_ID, data: withKey(tree.data, "disabled", undefined) }]);
  const wire = `${node.name}.${poseOutputOf(model, id)}`;
  return resultsOf(model, tree.id).reduce((all, result) => setInput(result.id, "pose", wire)(all), rooted);
}

export function nodePreview({ id, name }: GraphNode): PreviewSubject {
  return {
    label: name,
    node: id,
    describe(model, rig, findSources) {
      // The graph's Foot Lock comes after every node, and would hide a slide of this one.
      const unlocked = setSetting("footLock", undefined)(model);
      const isolated = shownWhole(alone(unlocked, id), rig, findSources);
      const paths = new Map(nodePaths(isolated));
      // The node's container has taken the root's place, and its canvas asks for it by its own id.
      paths.delete(ROOT_ID);
      paths.set(model.nodes.get(id)?.parent ?? ROOT_ID, paths.get(id)?.split("/").slice(0, -1).join("/") ?? "");
      return { document: toDocument(isolated), length: Infinity, paths };
    },
  };
}

import type { ParameterValue } from "@animgraph/runtime";
import { nodePaths, toDocument } from "@animgraph/pipeline/document/convert.ts";
import { setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import { withNodes } from "@animgraph/pipeline/document/nodes/update-nodes.ts";
import { asObject, getKey, withKey } from "@animgraph/pipeline/document/json.ts";
import { type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { definitionOf, portsOfNode, resultsOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { followPaths } from "@animgraph/pipeline/document/references/node-references.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { documentStore } from "../document/store.ts";
import { shownWhole } from "./over-reference.ts";
import { player } from "./player.ts";
import type { PreviewSubject } from "./preview.ts";
import { playerStore } from "./store.ts";

let shown: { readonly node: NodeId; readonly subject: PreviewSubject } | undefined;
/** The values set during the preview. The graph's own run takes them over afterwards. */
const held = new Map<string, ParameterValue>();

/** The output that a preview shows. Undefined for a node that gives no pose. */
export function poseOutputOf(model: Model, id: NodeId): string | undefined {
  const node = model.nodes.get(id);
  // A junction only shows other states.
  if (!node || definitionOf(node)?.junction) return undefined;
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

/** Shows one node's pose in the viewport, or goes back to the graph if that node is showing. */
export function togglePreviewOf(node: NodeId): void {
  if (shown?.node === node) return player.endPreview();
  player.endPreview();
  const subject: PreviewSubject = {
    label: documentStore.getState().model.nodes.get(node)?.name ?? "",
    describe(model, rig) {
      const isolated = shownWhole(alone(model, node), rig);
      return { document: toDocument(isolated), length: Infinity, paths: nodePaths(isolated) };
    },
    parameter: getLiveParameter,
  };
  const { playing } = playerStore.getState();
  player.preview(subject);
  if (playerStore.getState().previewing === subject) shown = { node, subject };
  if (playing) player.play();
}

export function getLiveParameter(name: string): ParameterValue | undefined {
  return held.get(name) ?? player.getParameter(name);
}

/** Like `player.setParameter`, but a node's preview goes on, and follows the value. */
export function setLiveParameter(name: string, value: ParameterValue): void {
  const { instance, playing } = playerStore.getState();
  if (!shown || !instance) return player.setParameter(name, value);
  instance.set(name, value);
  if (instance.graph.parameters.get(name)?.type !== "trigger") held.set(name, value);
  if (playing) return;
  // An update that is never posed lets a controller that eases start afresh, at its goal.
  instance.update(0);
  player.step(1, 0);
}

playerStore.subscribe(({ previewing }) => {
  if (!shown || previewing === shown.subject) return;
  shown = undefined;
  const values = [...held];
  held.clear();
  // Setting a parameter ends a preview, so a clip that has taken over the viewport goes without these.
  if (!previewing) for (const [name, value] of values) player.setParameter(name, value);
});

documentStore.subscribe(({ model, openCount }, before) => {
  // A value stays with a parameter that is unchanged or only renamed. It may not fit one that was edited.
  const values = openCount === before.openCount ? [...held] : [];
  held.clear();
  for (const [name, value] of values) {
    const entry = getKey(before.model.settings.parameters, name);
    const found = Object.entries(asObject(model.settings.parameters)).find(([, each]) => each === entry);
    if (found) held.set(found[0], value);
  }
  if (shown && poseOutputOf(model, shown.node) === undefined) player.endPreview();
});

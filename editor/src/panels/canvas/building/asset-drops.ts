import { readFromParameter, suitsInput } from "@animgraph/pipeline/document/edits/machine/state-inputs.ts";
import { renameNode, setAttribute } from "@animgraph/pipeline/document/edits/nodes.ts";
import { addSource } from "@animgraph/pipeline/document/edits/wiring/add-source.ts";
import {
  parameterWire,
  wireParameter,
  wireVector2Parameter,
} from "@animgraph/pipeline/document/edits/wiring/wire-parameter.ts";
import { asList, getKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, type Edit, newNodeId, type NodeId, type Point } from "@animgraph/pipeline/document/model.ts";
import { freeName } from "@animgraph/pipeline/document/names.ts";
import { bestPort, blankNode } from "@animgraph/pipeline/document/nodes/fitting.ts";
import {
  definitionOf,
  portsOfNode,
  storedAttributes,
  wiredInputsOf,
} from "@animgraph/pipeline/document/nodes/node-data.ts";
import { wireProblem } from "@animgraph/pipeline/document/nodes/wires.ts";
import { readParameter } from "@animgraph/pipeline/document/parameters.ts";
import { placeNew, samplesOf } from "../../../state/blend-samples.ts";
import { editAndShowAdded, placeNode } from "../../../state/canvas-view.ts";
import { catalog } from "../../../state/page/catalog.ts";
import { selectNodes } from "../../../state/select.ts";
import { currentModel, edit } from "../../../state/workspace.ts";
import { notify } from "../../../ui/notices.ts";
import { portOfHandle } from "../surface/handles.ts";
import type { Drop } from "./drops.ts";
import { hitAt } from "./hit.ts";
import { placeAnd } from "./place.ts";

function nodeAt(at: Point) {
  const hit = hitAt(at);
  if (hit?.kind !== "node") return undefined;
  const node = currentModel().nodes.get(hit.id);
  return node && { node, element: hit.element };
}

function blendSpaceAt(at: Point) {
  const found = nodeAt(at);
  const axes = found && definitionOf(found.node)?.axes;
  return axes && { ...found, axes };
}

/** Gives a new node its clip, and the clip's name if a node may have that. */
function playClip(id: NodeId, clip: string): Edit {
  return (model) => {
    const others = childrenOf(model, model.nodes.get(id)?.parent ?? "").filter((node) => node.id !== id);
    const name = freeName(
      clip.trim(),
      others.map((node) => node.name),
    );
    return renameNode(id, name)(setAttribute(id, "clips", [{ clip }])(model));
  };
}

function inputRowAt({ x, y }: Point): Element | undefined {
  return document.elementFromPoint(x, y)?.closest('.node-row[data-side="input"]:has(.pin)') ?? undefined;
}

function inputAt(at: Point): string | undefined {
  const handle = inputRowAt(at)?.querySelector(".pin")?.getAttribute("data-handleid");
  return handle ? portOfHandle(handle) : undefined;
}

/** The pose input under the pointer, or else the first free one of the node there. */
function poseInputAt(at: Point) {
  const [found, row] = [nodeAt(at), inputAt(at)];
  const model = currentModel();
  if (!found || isMachine(model.nodes.get(found.node.parent ?? ""))) return undefined;
  const isOnRow = row !== undefined && portsOfNode(model, found.node).inputs[row]?.type === "pose";
  const port = isOnRow ? row : bestPort(model, found.node, "source", "pose")?.id;
  if (port === undefined) return undefined;
  return { pin: { node: found.node.id, port }, element: isOnRow ? inputRowAt(at) : found.element };
}

/** A clip joins the blend space that it is dropped on. Anywhere else it becomes a Motion node, wired if it can be. */
export const clipDrop: Drop = {
  targetAt: (at) => (blendSpaceAt(at) ?? poseInputAt(at))?.element,
  drop(clip, at) {
    const [space, input, motion] = [blendSpaceAt(at), poseInputAt(at), catalog.get("motion")];
    if (space) {
      const { node, axes } = space;
      const entry = placeNew(node, axes, samplesOf(node, axes, undefined), { clip });
      edit(setAttribute(node.id, "clips", [...asList(storedAttributes(node).clips), entry]));
      selectNodes([node.id]);
    } else if (motion && input) {
      const id = newNodeId();
      const add = addSource(motion, { from: { node: id, port: "pose" }, to: input.pin });
      editAndShowAdded((model) => playClip(id, clip)(add(model)));
      selectNodes([id]);
    } else if (motion) placeAnd(motion, nodeAt(at) ? undefined : at, (id) => playClip(id, clip));
  },
};

/** A parameter that is dropped on a state drives the input that fits it best. */
export const stateParameterDrop: Drop = {
  targetAt: (at) => nodeAt(at)?.element,
  drop(name, at) {
    const [model, state] = [currentModel(), nodeAt(at)?.node];
    const { type } = readParameter(name, getKey(model.settings.parameters, name));
    const port = state && type && bestPort(model, state, "source", type);
    if (!state || !port || !suitsInput(type, port.type)) {
      const reason = state ? `"${state.name}" has no input that fits.` : "Drop it on a state, such as a Motion.";
      return notify({ severity: "warning", title: `${name} cannot be used here`, lines: [reason] });
    }
    edit(readFromParameter({ node: state.id, port: port.id }, name));
    selectNodes([state.id]);
  },
};

/** A parameter is wired to the input or the node that it is dropped on. Anywhere else it becomes a Parameters node. */
export const parameterDrop: Drop = {
  targetAt: (at) => inputRowAt(at) ?? nodeAt(at)?.element,
  drop(name, at) {
    const [target, definition] = [nodeAt(at)?.node, catalog.get("parameters")];
    if (!definition) return;
    if (!target) return placeNode(definition, at);
    const model = currentModel();
    const type = portsOfNode(model, blankNode(definition)).outputs[name]?.type;
    const axes = definitionOf(target)?.axes?.map(({ input }) => ({ node: target.id, port: input })) ?? [];
    const [row, [x, y], spareId] = [inputAt(at), axes, newNodeId()];
    if (type === "vector2" && x && y && [undefined, x.port, y.port].includes(row)) {
      return editAndShowAdded(wireVector2Parameter(name, x, y, spareId));
    }

    const wired = wiredInputsOf(model, target);
    const freeAxis = type === "float" || type === "int" ? axes.find(({ port }) => !wired.includes(port)) : undefined;
    const port = row ?? freeAxis?.port ?? (type && bestPort(model, target, "source", type)?.id);
    const refuse = (reason: string) =>
      notify({ severity: "warning", title: `${name} cannot be wired`, lines: [reason] });
    if (port === undefined) return refuse(`"${target.name}" has no free input that fits. Drop it on an input's row.`);

    const to = { node: target.id, port };
    const change = wireParameter(name, to, spareId);
    const problem = wireProblem(change(model), parameterWire(model, name, to, spareId));
    if (problem) refuse(problem);
    else editAndShowAdded(change);
  },
};

import type { NodeData } from "@animgraph/runtime";
import { readActions } from "../machine/actions.ts";
import { readMachine } from "../machine/transitions.ts";
import { type ImportContext, isState, type TreeNode, withDescendants } from "../tree/graph-tree.ts";
import { Names } from "../tree/names.ts";
import { readFields } from "../xml/read-fields.ts";
import { tellUnread, unreadSettings } from "../xml/remarks.ts";
import type { StoredObject } from "../xml/stored-object.ts";
import { withDivider } from "./dividers.ts";
import { type ImportedWire, maskedParameters, numberPorts, readWires } from "./wires.ts";

type Attributes = Record<string, unknown>;

/** What the layout and the lookup of ids read, and what follows from the rest. */
const HANDLED_ELSEWHERE = ["id", "name", "posX", "posY", "finalNodeId"];

/** A placeholder keeps its settings as the text that O3DE stored. */
function asJson(stored: StoredObject): unknown {
  const fields = stored.unread();
  if (fields.length > 0) return Object.fromEntries(fields.map(([field, member]) => [field, asJson(member)]));
  return stored.items.length > 0 ? stored.items.map(asJson) : stored.value;
}

function attributesOf(node: TreeNode, context: ImportContext): Attributes {
  const { type, source, nodeClass, tell } = node;
  if (!type) return {};
  if (type.type === "parameters")
    return { mask: maskedParameters(node, context).flatMap(({ name, data }) => (data ? name : [])) };
  for (const field of nodeClass.ignored ?? []) source.get(field);
  return readFields(type.attributes, source, nodeClass.attributes ?? {}, tell);
}

/** What depends on which inputs are wired. */
function wiredAttributes(
  { type, source }: TreeNode,
  wires: readonly ImportedWire[],
  context: ImportContext,
): Attributes {
  if (type?.type === "blend-n") {
    const weights = source.list("paramWeights");
    const thresholds = weights
      .filter((each) => wires.some(({ input }) => input === `pose${each.number("portId")}`))
      .sort((a, b) => a.number("portId") - b.number("portId"));
    return { thresholds: thresholds.map((each) => each.number("weightRange")) };
  }
  if (type?.type !== "reference") return {};
  // The types are in the other file. A name that has no wire and no namesake here keeps its default without a port.
  const parameterMask = source.texts("maskedParameterNames").flatMap((name) => {
    const known = wires.find(({ input }) => input === name)?.type ?? context.parametersByName.get(name)?.data?.type;
    return known ? { name, type: known } : [];
  });
  return { parameterMask };
}

function isDisabled({ type, source, tell }: TreeNode): boolean {
  if (!source.flag("isDisabled")) return false;
  if (type && !type.canDisable) tell(`It was disabled, which a ${type.name} cannot be here, so it runs.`);
  return !type || type.canDisable === true;
}

/** Converts the root and all inside it. */
export function readNodes(root: TreeNode, context: ImportContext): NodeData {
  const attributes = new Map(withDescendants(root).map((node) => [node, attributesOf(node, context)]));
  const ports = new Map([...attributes].map(([node, own]) => [node, numberPorts(node, own, context)]));
  const wiresInto = new Map([...ports.keys()].map((node) => [node, readWires(node, ports, context)]));
  const usedOutputs = new Map<TreeNode, Set<string>>();
  for (const { from, output } of [...wiresInto.values()].flat())
    usedOutputs.set(from, (usedOutputs.get(from) ?? new Set<string>()).add(output));

  function read(node: TreeNode): NodeData {
    const { source, type, nodeClass, children, tell } = node;
    const wires = wiresInto.get(node) ?? [];
    const actions = readActions(source, context, tell);
    if (actions.length > 0 && !isState(node)) tell("Its actions were left out: only a state has any.");
    const data: NodeData = {
      type: nodeClass.type,
      disabled: isDisabled(node),
      attributes: { ...attributes.get(node), ...wiredAttributes(node, wires, context) },
      inputs: Object.fromEntries(wires.map(({ input, from, output }) => [input, `${from.name}.${output}`])),
      actions: isState(node) ? actions : [],
      ...(type?.container === "state-machine" && readMachine(node, context)),
    };
    const wired = new Set([...wires.map(({ input }) => input), ...(usedOutputs.get(node) ?? [])]);
    const advice = nodeClass.advice?.(wired, data.attributes ?? {});
    if (advice) tell(advice);
    for (const field of HANDLED_ELSEWHERE) source.get(field);
    if (type) tellUnread(source, tell);
    else data.attributes = Object.fromEntries(unreadSettings(source).map(([field, member]) => [field, asJson(member)]));

    const nodes = children.flatMap((child) => withDivider(child, read(child)));
    if (type?.container === "blend-tree" && !children.some((child) => child.type?.isResult)) {
      tell("It had no Final Output, and was given one.");
      nodes.push([new Names(children.map(({ name }) => name)).take("", "Final Output"), { type: "final-output" }]);
    }
    return type?.container || nodes.length > 0 ? { ...data, nodes: Object.fromEntries(nodes) } : data;
  }

  return read(root);
}

import { canWire, type PortType, portsOf } from "@animgraph/runtime/authoring";
import type { ImportContext, TreeNode } from "../tree/graph-tree.ts";
import type { ImportedParameter } from "../tree/parameters.ts";
import { quote } from "../xml/remarks.ts";

/** One of a node's ports, at the index that is its number in O3DE. A placeholder's have no type. */
interface NumberedPort {
  readonly id: string;
  readonly type?: PortType | undefined;
}

export interface NumberedPorts {
  readonly inputs: readonly (NumberedPort | undefined)[];
  readonly outputs: readonly (NumberedPort | undefined)[];
}

export interface ImportedWire {
  readonly input: string;
  readonly from: TreeNode;
  readonly output: string;
  readonly type: PortType | undefined;
}

/** Those that a Parameters node names, in the graph's order. Empty if it shows all. */
export function maskedParameters({ source }: TreeNode, { parameters }: ImportContext): ImportedParameter[] {
  const named = new Set(source.texts("parameterNames"));
  return named.size > 0 ? parameters.filter(({ storedName }) => named.has(storedName)) : [];
}

/** Undefined for a placeholder, which takes any wire. */
export function numberPorts(node: TreeNode, attributes: unknown, context: ImportContext): NumberedPorts | undefined {
  const { type, nodeClass, source } = node;
  if (!type) return undefined;
  if (type.type === "parameters") {
    const masked = maskedParameters(node, context);
    const shown = masked.length > 0 ? masked : context.parameters;
    return { inputs: [], outputs: shown.map(({ name, valueType }) => valueType && { id: name, type: valueType }) };
  }
  const ours = portsOf(type, attributes, {});
  const numbered = (side: "inputs" | "outputs") =>
    (nodeClass[side] ?? Object.keys(ours[side])).map((id) =>
      id === undefined ? id : { id, type: ours[side][id]?.type },
    );
  const masked = type.type === "reference" && source.texts("maskedParameterNames").map((id) => ({ id }));
  return { inputs: masked || numbered("inputs"), outputs: numbered("outputs") };
}

/** The wires into a node. O3DE stores them there too. */
export function readWires(
  node: TreeNode,
  ports: ReadonlyMap<TreeNode, NumberedPorts | undefined>,
  { nodes }: ImportContext,
): ImportedWire[] {
  const portAt = (owner: TreeNode, side: "inputs" | "outputs", number: number): NumberedPort | undefined =>
    owner.type ? ports.get(owner)?.[side][number] : { id: `${side.slice(0, -1)}${number}` };
  const wires = new Map<string, ImportedWire>();
  for (const connection of node.source.list("connections")) {
    const [sourcePort, targetPort] = [connection.number("sourcePortNr"), connection.number("targetPortNr")];
    const from = nodes.get(connection.text("sourceNodeId"));
    const input = portAt(node, "inputs", targetPort);
    const output = from && portAt(from, "outputs", sourcePort);
    const leaveOut = (reason: string) =>
      node.tell(`The wire into ${input ? quote(input.id) : `port ${targetPort}`} was left out: ${reason}.`);
    if (!from || from.parent !== node.parent) leaveOut("its source is not in this blend tree");
    else if (!input) leaveOut(`there is no such input for ${quote(from.name)} to feed`);
    else if (!output) leaveOut(`${quote(from.name)} has no output ${sourcePort} here`);
    else if (wires.has(input.id)) leaveOut(`it comes from ${quote(from.name)}, and that input has a wire already`);
    else if (output.type && input.type && !canWire(output.type, input.type))
      leaveOut(`${quote(from.name)} gives a ${output.type}, and it takes a ${input.type}`);
    else wires.set(input.id, { input: input.id, from, output: output.id, type: output.type });
  }
  return [...wires.values()];
}

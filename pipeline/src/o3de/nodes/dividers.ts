// A wire whose number has another unit here goes through a Float Math2 that the import adds.
import type { NodeData } from "@animgraph/runtime";
import type { TreeNode } from "../tree/graph-tree.ts";
import { Names } from "../tree/names.ts";
import { quote } from "../xml/remarks.ts";

/** The name that a node's divider has, if it gets one. */
export function dividerName({ name, parent }: TreeNode): string {
  return new Names(parent?.children.map((sibling) => sibling.name) ?? []).take("", `${name} Scale`);
}

/** A converted node by its name, after its divider if it needs one. */
export function withDivider(node: TreeNode, data: NodeData): [string, NodeData][] {
  const { input = "", by } = node.nodeClass.divided ?? {};
  const [wire, divisor] = [data.inputs?.[input], by?.(node.source) ?? 1];
  if (wire === undefined || divisor === 1) return [[node.name, data]];
  const name = dividerName(node);
  node.tell(`Its ${input} is O3DE's divided by ${divisor}, so the wire now goes through ${quote(name)}.`);
  return [
    [name, { type: "float-math2", attributes: { mathFunction: "divide", defaultValue: divisor }, inputs: { x: wire } }],
    [node.name, { ...data, inputs: { ...data.inputs, [input]: `${name}.result` } }],
  ];
}

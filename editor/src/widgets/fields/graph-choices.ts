import { nodePaths } from "@animgraph/pipeline/document/convert.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { isMachine, transitionsOf } from "@animgraph/pipeline/document/machine/transitions.ts";
import { childrenOf, type Model, type NodeId, ROOT_ID } from "@animgraph/pipeline/document/model.ts";
import { portsOfNode, typeNameOf, typeOf } from "@animgraph/pipeline/document/nodes/node-data.ts";
import { parameterGroups, readParameter } from "@animgraph/pipeline/document/parameters.ts";
import type { ComboboxGroup } from "../../ui/controls/combobox.tsx";

/** Types of parameter or of node. "state" stands for any node that lies in a machine. Undefined allows all. */
export type OfferedTypes = readonly string[] | undefined;

export const SCALAR_TYPES = ["float", "int", "bool", "trigger"] as const;

export function parameterChoices(model: Pick<Model, "settings" | "layout">, types: OfferedTypes): ComboboxGroup[] {
  return parameterGroups(model).map(([group, names]) => ({
    heading: group || "Parameters",
    options: names.flatMap((value) => {
      const { type } = readParameter(value, getKey(model.settings.parameters, value));
      return type && (types?.includes(type) ?? true) ? { value, hint: type } : [];
    }),
  }));
}

export function stateChoices(model: Model, machine: NodeId): ComboboxGroup[] {
  const options = childrenOf(model, machine).map((state) => ({ value: state.name, hint: typeNameOf(state) }));
  return [{ heading: "States", options }];
}

export function transitionChoices(model: Model, machine: NodeId): ComboboxGroup[] {
  const names = new Set(transitionsOf(model, machine).map(({ data }) => data.name));
  const options = [...names].flatMap((value) => (typeof value === "string" && value !== "" ? { value } : []));
  return [{ heading: "Transitions with a name", options }];
}

/** The nodes that give a pose, by their paths from the machine, or else from the root. */
export function nodeChoices(model: Model, machine: NodeId, types: OfferedTypes): ComboboxGroup[] {
  const paths = nodePaths(model);
  const prefix = machine === ROOT_ID ? "" : `${paths.get(machine)}/`;
  const found = [...paths].flatMap(([id, path]) => {
    const node = model.nodes.get(id);
    if (node?.parent === undefined) return [];
    const isOffered = types
      ? types.includes(typeOf(node)) || (types.includes("state") && isMachine(model.nodes.get(node.parent)))
      : Object.values(portsOfNode(model, node).outputs).some(({ type }) => type === "pose");
    const isInside = path.startsWith(prefix);
    return isOffered ? { value: isInside ? path.slice(prefix.length) : path, hint: typeNameOf(node), isInside } : [];
  });
  const inside = found.filter(({ isInside }) => isInside);
  // A path that also leads somewhere from the machine would name that node.
  const taken = new Set(inside.map(({ value }) => value));
  return [
    { heading: "In this machine", options: inside },
    { heading: "Elsewhere", options: found.filter(({ value }) => !taken.has(value)) },
  ];
}

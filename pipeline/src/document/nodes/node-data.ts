import type { GraphDocument, NodeDefinition } from "@animgraph/runtime";
import {
  catalog,
  type NodePorts,
  type Placement,
  portsOf,
  placementProblem as typeProblem,
} from "@animgraph/runtime/authoring";
import { asObject, getKey, type JsonObject } from "../json.ts";
import { childrenOf, type GraphNode, type Model, type NodeId } from "../model.ts";
import { referencesIn } from "./references.ts";

export function typeOf(node: GraphNode): string {
  const type = getKey(node.data, "type");
  return typeof type === "string" ? type : "";
}

/** Undefined for a type that this release does not know. */
export function definitionOf(node: GraphNode): NodeDefinition | undefined {
  const type = typeOf(node);
  return node.customNodes?.find((each) => each.type === type) ?? catalog.get(type);
}

export function typeNameOf(node: GraphNode): string {
  return definitionOf(node)?.name ?? (typeOf(node) || "No type");
}

export function isContainer(node: GraphNode): boolean {
  return node.children !== undefined || definitionOf(node)?.container !== undefined;
}

/** The attributes as the file has them: unchecked, and without defaults. */
export function storedAttributes(node: GraphNode): JsonObject {
  return asObject(getKey(node.data, "attributes"));
}

export function storedInputs(node: GraphNode): JsonObject {
  return asObject(getKey(node.data, "inputs"));
}

/** The clips that the node's attributes name, each once. */
export function clipsOf(node: GraphNode): string[] {
  return [...new Set(referencesIn(definitionOf(node)?.attributes ?? {}, storedAttributes(node), "clip"))];
}

const NO_PORTS: NodePorts = { inputs: {}, outputs: {} };
const portCache = new WeakMap<GraphNode, { readonly parameters: unknown; readonly ports: NodePorts }>();

/** The same object for as long as the node and the parameters are unchanged. */
export function portsOfNode(model: Model, node: GraphNode): NodePorts {
  const parameters = model.settings.parameters as GraphDocument["parameters"];
  const cached = portCache.get(node);
  if (cached && cached.parameters === parameters) return cached.ports;
  const definition = definitionOf(node);
  const ports = definition ? portsOf(definition, storedAttributes(node), parameters) : NO_PORTS;
  portCache.set(node, { parameters, ports });
  return ports;
}

/** The inputs that have a wire, in port order. */
export function wiredInputsOf(model: Model, node: GraphNode): string[] {
  const hasWire = (id: string) => [getKey(storedInputs(node), id)].flat().some((item) => typeof item === "string");
  return Object.keys(portsOfNode(model, node).inputs).filter(hasWire);
}

export function resultsOf(model: Model, container: NodeId): GraphNode[] {
  return childrenOf(model, container).filter((child) => definitionOf(child)?.isResult);
}

function placementOf(container: GraphNode | undefined): Placement {
  if (!container || definitionOf(container)?.container !== "state-machine") return "blend-tree";
  return container.parent === undefined ? "machine" : "nested-machine";
}

/** Why a node of this type cannot be added to a container, or undefined when it can. */
export function placementProblem(model: Model, container: NodeId, definition: NodeDefinition): string | undefined {
  const problem = typeProblem(definition, placementOf(model.nodes.get(container)));
  if (problem) return problem;
  if (!definition.isResult || resultsOf(model, container).length === 0) return undefined;
  return `Each blend tree comes with its one ${definition.name}.`;
}

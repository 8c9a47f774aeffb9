import { attributesOf, type Field, isValueType, type NodePorts } from "@animgraph/runtime/authoring";
import { getKey } from "../json.ts";
import { isMachine } from "../machine/transitions.ts";
import { type GraphNode, type Model, ROOT_ID } from "../model.ts";
import { isMatchingNode } from "../nodes/matching.ts";
import {
  clipsOf,
  definitionOf,
  portsOfNode,
  storedAttributes,
  storedInputs,
  wiredInputsOf,
} from "../nodes/node-data.ts";
import { wiringOf } from "../nodes/wires.ts";

/** What a node shows on the canvas and the room it takes, known before it is drawn. Sizes match `node.css`. */
export const NODE_WIDTH = 168;
const NARROW_WIDTH = 128;
const FRAME_HEIGHT = 48;
const ROW_HEIGHT = 22;
const CLIP_ROW_HEIGHT = 18;
export const MOST_CLIPS_SHOWN = 6;
export const STATE_SIZE = { width: 144, height: 56 };

/** The attributes edited on the node itself: those of a constant, which has no input to carry its value. */
export function inlineAttributes(model: Model, node: GraphNode): [string, Field][] {
  if (Object.keys(portsOfNode(model, node).inputs).length > 0) return [];
  return Object.entries(definitionOf(node)?.attributes ?? {}).filter(
    ([, { kind }]) => kind === "number" || kind === "boolean",
  );
}

/** The inputs to show. Of a series, those are the wired ones and the first free one after each of them. */
export function shownInputs(model: Model, node: GraphNode): string[] {
  // Only a blend tree has poses to wire. A wire that a file holds elsewhere is shown, so that it can be removed.
  const hasWires = node.id !== ROOT_ID && !isMachine(model.nodes.get(node.parent ?? ""));
  const ports = Object.entries(portsOfNode(model, node).inputs).filter(
    ([id, { type }]) => hasWires || isValueType(type) || getKey(storedInputs(node), id) !== undefined,
  );
  const series = ports.filter(([, port]) => port.series).map(([id]) => id);
  const wired = wiredInputsOf(model, node);
  const isDue = (id: string) => id === series[0] || wired.includes(series[series.indexOf(id) - 1] ?? "");
  return ports.filter(([id, port]) => !port.series || wired.includes(id) || isDue(id)).map(([id]) => id);
}

/** The definition's `subtitle`, filled in with the node's attributes, or the number of its takes. */
export function subtitleOf(node: GraphNode): string | undefined {
  if (isMatchingNode(node)) {
    const { length } = clipsOf(node);
    return `${length || "No"} ${length === 1 ? "take" : "takes"}`;
  }
  const definition = definitionOf(node);
  return definition?.subtitle?.replaceAll(/\{(\w+)\}/g, (_, id: string) => {
    const field = definition.attributes[id];
    const value = String(attributesOf(definition, storedAttributes(node))[id]);
    return field?.kind === "choice" ? (field.options[value] ?? value) : value;
  });
}

/**
 * The attribute whose value an unwired input shows. One that several inputs share, as Default Value is, counts only
 * once another of them has a wire or a value: the first number typed must not fill in both.
 */
export function attributeBehind(node: GraphNode, inputs: NodePorts["inputs"], id: string): string | undefined {
  const attribute = inputs[id]?.attribute;
  const others = Object.keys(inputs).filter((other) => other !== id && inputs[other]?.attribute === attribute);
  const isGiven = (input: string) => getKey(storedInputs(node), input) !== undefined;
  return others.length === 0 || (!isGiven(id) && others.some(isGiven)) ? attribute : undefined;
}

/** The seldom used pins that a card shows only while it is selected: unused `motion` outputs and switches left off. */
export function sparePins(model: Model, node: GraphNode): { inputs: string[]; outputs: string[] } {
  const { inputs, outputs } = portsOfNode(model, node);
  const leaving = wiringOf(model, node.parent ?? "").leaving.get(node.id) ?? [];
  const isOff = (attribute: string) =>
    definitionOf(node)?.attributes[attribute]?.default === false && getKey(storedAttributes(node), attribute) !== true;
  return {
    inputs: Object.entries(inputs)
      .filter(([id, { attribute }]) => attribute === id && isOff(id) && getKey(storedInputs(node), id) === undefined)
      .map(([id]) => id),
    outputs: Object.entries(outputs)
      .filter(([id, { type }]) => type === "motion" && !leaving.some(({ from }) => from.port === id))
      .map(([id]) => id),
  };
}

/** The names that say what a node acts on, such as its event or its morph. Clips have meters instead. */
export function captionsOf(node: GraphNode): string[] {
  // It moves the whole body, and its joints are only those that it compares.
  if (isMatchingNode(node)) return [];
  return Object.entries(definitionOf(node)?.attributes ?? {}).flatMap(([id, field]) => {
    const value = getKey(storedAttributes(node), id);
    const names = field.kind === "text" || (field.kind === "reference" && field.to !== "clip");
    return names && typeof value === "string" && value !== "" ? value : [];
  });
}

export function nodeWidth(node: GraphNode): number {
  return definitionOf(node)?.isResult ? NARROW_WIDTH : NODE_WIDTH;
}

export function nodeSize(model: Model, node: GraphNode): { width: number; height: number } {
  if (isMachine(model.nodes.get(node.parent ?? ""))) return STATE_SIZE;
  const spare = sparePins(model, node);
  const pins = shownInputs(model, node).length + Object.keys(portsOfNode(model, node).outputs).length;
  const others = inlineAttributes(model, node).length + captionsOf(node).length;
  const rows = pins - spare.inputs.length - spare.outputs.length + others;
  const clips = Math.min(clipsOf(node).length, MOST_CLIPS_SHOWN + 1);
  const clipsHeight = clips > 0 ? (clips + 1) * CLIP_ROW_HEIGHT : 0;
  return { width: nodeWidth(node), height: FRAME_HEIGHT + rows * ROW_HEIGHT + clipsHeight };
}

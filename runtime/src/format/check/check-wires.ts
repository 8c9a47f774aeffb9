import type { CheckedNode, Parameter, Wire } from "../checked.ts";
import { type DocumentPath, quote } from "../diagnostics.ts";
import { own, splitWire } from "../document.ts";
import type { NodeType } from "../node-type.ts";
import {
  canWire,
  describeValueType,
  type InputPort,
  isParameterInput,
  isValueOf,
  isValueType,
  type Literal,
} from "../ports.ts";
import type { Report } from "../report.ts";
import { labelOf } from "./read-field.ts";
import { walkWires } from "./walk-wires.ts";

/** A container's nodes by name. A node that could not be read is undefined, and already reported. */
export type Siblings<Type extends NodeType> = ReadonlyMap<string, CheckedNode<Type> | undefined>;

const RING_NAMES_SHOWN = 8;
const PARAMETER_FORM = '{ "parameter": "name" }';

function readWire<Type extends NodeType>(
  text: string,
  input: InputPort,
  siblings: Siblings<Type>,
  path: DocumentPath,
  report: Report,
): Wire<Type> | undefined {
  const ends = splitWire(text);
  if (!ends) {
    const [firstPort = "pose"] = Object.keys(siblings.get(text)?.ports.outputs ?? {});
    report.error("invalid-value", path, `A wire names a node and its port. Write ${quote(`${text}.${firstPort}`)}.`);
    return undefined;
  }
  const node = siblings.get(ends.node);
  if (!siblings.has(ends.node))
    report.unknown("unknown-node", path, "This tree has no node", ends.node, siblings.keys());
  if (!node) return undefined;
  const output = own(node.ports.outputs, ends.port);
  if (!output) {
    const lack = `The ${node.type.name} node ${quote(node.name)} has no output`;
    report.unknown("unknown-port", path, lack, ends.port, Object.keys(node.ports.outputs));
    return undefined;
  }
  if (!canWire(output.type, input.type)) {
    const mismatch = `${labelOf(input, path)} takes a ${input.type}, but ${quote(text)} gives a ${output.type}`;
    report.error("wire-type", path, `${mismatch}. Wire a ${input.type} output here instead.`);
    return undefined;
  }
  return { node, port: ends.port, output };
}

function readsParameter(
  name: string,
  input: InputPort,
  parameters: ReadonlyMap<string, Parameter>,
  path: DocumentPath,
  report: Report,
): boolean {
  const type = parameters.get(name)?.type;
  const place = [...path, "parameter"];
  if (type && canWire(type, input.type)) return true;
  if (!type) report.unknown("unknown-parameter", place, "The graph has no parameter", name, parameters.keys());
  else {
    const mismatch = `${labelOf(input, path)} takes a ${input.type}, but ${quote(name)} is a ${type}`;
    report.error("wire-type", place, `${mismatch}. Choose a ${input.type} parameter.`);
  }
  return false;
}

function isLiteralFor({ type }: InputPort, value: unknown): value is Literal {
  if (!isValueType(type)) return false;
  const isScalar = isValueOf("float", value) || isValueOf("bool", value);
  return type === "float" || type === "int" || type === "bool" ? isScalar : isValueOf(type, value);
}

/** Fills in a node's wires and literals. An input that is wrong is reported and left unwired. */
export function checkInputs<Type extends NodeType>(
  node: CheckedNode<Type>,
  inputs: Readonly<Record<string, unknown>>,
  siblings: Siblings<Type> | undefined,
  parameters: ReadonlyMap<string, Parameter>,
  report: Report,
): void {
  const ids = Object.keys(node.ports.inputs);
  for (const id of Object.keys(inputs).filter((key) => !ids.includes(key))) {
    report.unknown("unknown-port", [...node.place, "inputs", id], `${node.type.name} has no input`, id, ids);
  }
  for (const [id, input] of Object.entries(node.ports.inputs)) {
    const value = own(inputs, id);
    if (value === undefined) continue;
    const path = [...node.place, "inputs", id];
    const texts: unknown[] = input.type === "trigger" && Array.isArray(value) ? value : [value];
    if (isParameterInput(value) && Object.keys(value).length === 1 && isValueType(input.type)) {
      if (readsParameter(value.parameter, input, parameters, path, report)) node.literals.set(id, value);
    } else if (!siblings && texts.some((text) => typeof text === "string")) {
      const fix = isValueType(input.type) ? `Use a fixed value, or ${PARAMETER_FORM}` : "Put this node in one";
      report.error("wire-type", path, `Only nodes in a blend tree have wires. ${fix}.`);
    } else if (siblings && texts.every((text) => typeof text === "string")) {
      const wires = texts.flatMap((text) => readWire(text, input, siblings, path, report) ?? []);
      if (wires.length > 0) node.wires.set(id, wires);
    } else if (isLiteralFor(input, value)) {
      node.literals.set(id, value);
    } else {
      const literal = isValueType(input.type) && input.type !== "string" ? `, or ${describeValueType(input.type)}` : "";
      report.error(
        "wire-type",
        path,
        `${labelOf(input, path)} cannot be ${quote(value)}. Use ${siblings ? 'a wire, "node.port"' : PARAMETER_FORM}${literal}.`,
      );
    }
  }
}

/** Reports each wire that closes a cycle, and takes it out. */
export function breakCycles<Type extends NodeType>(nodes: readonly CheckedNode<Type>[], report: Report): void {
  walkWires([...nodes.filter((node) => node.type.isResult), ...nodes], {
    cycle(wire, consumer, input, ring) {
      const names = [wire.node, ...ring().reverse()].map((node) => quote(node.name));
      if (names.length > RING_NAMES_SHOWN) names.splice(RING_NAMES_SHOWN - 1, names.length - RING_NAMES_SHOWN, "…");
      const message = `This wire closes a cycle: ${names.join(" → ")}. Remove one of these wires.`;
      report.error("cycle", [...consumer.place, "inputs", input], message);
      const others = consumer.wires.get(input)!.filter((each) => each !== wire);
      if (others.length > 0) consumer.wires.set(input, others);
      else consumer.wires.delete(input);
    },
  });
}

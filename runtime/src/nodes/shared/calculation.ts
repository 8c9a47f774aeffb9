// What the nodes of the Logic and Math tabs share. Ids follow from labels, so that a game downloads each name once.
import { type ChoiceField, type Field, field } from "../../format/fields/fields.ts";
import { type InputPort, type Ports, type ValueType, valueSizes } from "../../format/ports.ts";
import { type Behaviour, defineNode, type NodeBuilder, type NodeDefinition } from "../../graph/node/definition.ts";
import type { Slot, State, Step } from "../../graph/state/state.ts";

export const RADIANS = Math.PI / 180;

const kebabCase = (label: string) => label.toLowerCase().match(/\w+/g)!.join("-");

/** One port, to spread among others. Its id is its label in camelCase. */
export function valuePort(type: ValueType, label: string, help: string, attribute?: string): Ports<InputPort> {
  const id = label[0]!.toLowerCase() + label.slice(1).replace(" ", "");
  return { [id]: { type, label, help, ...(attribute && { attribute }) } };
}

/** The inputs x and y, which read Default Value while unwired. */
export function operandPorts(type: ValueType): Ports<InputPort> {
  return {
    ...valuePort(type, "x", "The first operand.", "defaultValue"),
    ...valuePort(type, "y", "The second operand.", "defaultValue"),
  };
}

/** A choice whose values are its labels in kebab-case. The first is the default. */
export function labelChoice(label: string, help: string, labels: readonly string[]): ChoiceField {
  const options = Object.fromEntries(labels.map((each) => [kebabCase(each), each]));
  return field.choice(label, help, kebabCase(labels[0]!), options);
}

/** The entry of a table, by label, that a `labelChoice` stands for. */
export function chosenIn<Entry>(table: Readonly<Record<string, Entry>>, value: string): Entry {
  return Object.entries(table).find(([label]) => kebabCase(label) === value)![1];
}

/** Runs a step, and turns each output that is not finite into 0. With no input wired, the outputs stay empty. */
export function calculate(node: NodeBuilder, step: Step, runsUnwired = false): Behaviour {
  if (!runsUnwired && !Object.keys(node.ports.inputs).some((id) => node.isWired(id))) return {};
  const results = Object.entries(node.ports.outputs).flatMap(([id, { type }]) =>
    Array.from({ length: valueSizes[type as ValueType] }, (_, part): Slot => node.output(id) + part),
  );
  return {
    measure(state) {
      step(state);
      for (let index = 0; index < results.length; index++) {
        if (!Number.isFinite(state[results[index]!])) state[results[index]!] = 0;
      }
    },
  };
}

/**
 * Writes to `out`, or to `second` where the node has two outputs. With one operand, `y` is `x`.
 * It takes slots and returns nothing, hence the `void` in the tables: a float that crossed the call would be boxed.
 */
export type Operation = (state: State, out: Slot, x: Slot, y: Slot, second: Slot) => void;

interface Calculator extends Pick<NodeDefinition, "name" | "keywords" | "help" | "canDisable" | "bypass"> {
  /** By label, in O3DE's order. */
  readonly functions: Readonly<Record<string, Operation>>;
  readonly operand: ValueType;
  /** Set for a node with two operands. */
  readonly defaultValue?: Field;
  readonly runsUnwired?: boolean;
  readonly outputs: Ports<InputPort>;
}

/** A node that applies a chosen function to x, or to x and y. */
export function defineCalculator({
  functions,
  operand,
  defaultValue,
  runsUnwired,
  outputs,
  ...type
}: Calculator): NodeDefinition {
  return defineNode({
    ...type,
    type: kebabCase(type.name),
    tab: "Math",
    subtitle: "{mathFunction}",
    attributes: {
      mathFunction: labelChoice("Math Function", "What it computes.", Object.keys(functions)),
      ...(defaultValue && { defaultValue }),
    },
    ports: { inputs: defaultValue ? operandPorts(operand) : valuePort(operand, "x", "The operand."), outputs },
    build(node) {
      const operate = chosenIn(functions, node.attributes.mathFunction);
      const [x, y = x] = Object.keys(node.ports.inputs).map((id) => node.input(id));
      const [out, second = out] = Object.keys(outputs).map((id) => node.output(id));
      return calculate(node, (state) => operate(state, out!, x!, y!, second!), runsUnwired);
    },
  });
}

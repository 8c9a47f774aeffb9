import type { ValueType } from "@animgraph/runtime";
import { canWire, emptyValue, isValueType, type PortType } from "@animgraph/runtime/authoring";
import { getKey } from "../../json.ts";
import { applyEdits, type Edit } from "../../model.ts";
import { freeName } from "../../names.ts";
import { storedAttributes, storedInputs, definitionOf } from "../../nodes/node-data.ts";
import { inputPort, type Pin } from "../../nodes/wires.ts";
import { asLiteral, parameterNames } from "../../parameters.ts";
import { setInput } from "../nodes.ts";
import { addParameter, setParameterKey } from "../parameters.ts";

/** Whether to offer a parameter of this type. A trigger can be read as a number, but lasts only one update. */
export function suitsInput(parameter: ValueType, input: PortType): boolean {
  return parameter === "trigger" ? input === "trigger" : canWire(parameter, input);
}

/** Makes a state's input read a parameter. */
export function readFromParameter({ node, port }: Pin, parameter: string): Edit {
  return setInput(node, port, { parameter });
}

/** Makes a parameter for a state's input. Its default is the input's present value, so the state plays as before. */
export function readFromNewParameter(to: Pin): Edit {
  return (model) => {
    const [node, port] = [model.nodes.get(to.node), inputPort(model, to)];
    if (!node || !port || !isValueType(port.type)) return model;
    const { type, attribute = "" } = port;
    const given = [
      getKey(storedInputs(node), to.port),
      getKey(storedAttributes(node), attribute),
      definitionOf(node)?.attributes[attribute]?.default,
      port.default,
    ];
    const value = given.map((each) => asLiteral(type, each)).find((each) => each !== undefined) ?? emptyValue(type);
    const name = freeName(to.port, parameterNames(model));
    const range = typeof value === "number" && value !== 0 ? ([value < 0 ? "min" : "max"] as const) : [];
    return applyEdits(model, [
      addParameter(name, type),
      setParameterKey(name, "default", value),
      // The slider then reaches from 0 to twice the value.
      ...range.map((end) => setParameterKey(name, end, 2 * Number(value))),
      readFromParameter(to, name),
    ]);
  };
}

import { setAttribute, setInput } from "@animgraph/pipeline/document/edits/nodes.ts";
import { getKey } from "@animgraph/pipeline/document/json.ts";
import { attributeBehind } from "@animgraph/pipeline/document/layout/node-shape.ts";
import type { GraphNode } from "@animgraph/pipeline/document/model.ts";
import {
  definitionOf,
  portsOfNode,
  storedAttributes,
  storedInputs,
} from "@animgraph/pipeline/document/nodes/node-data.ts";
import { asLiteral } from "@animgraph/pipeline/document/parameters.ts";
import { emptyValue, type Field, type InputPort } from "@animgraph/runtime/authoring";
import { currentModel, edit } from "../../state/workspace.ts";
import { NumberField } from "../../ui/controls/number-field.tsx";
import { FieldControl } from "./field-control.tsx";
import type { FieldProps } from "./field-props.ts";
import { LiteralField } from "./value-fields.tsx";

/** Binds a field's editor to one attribute of a node. */
export function attributeProps(node: GraphNode, id: string, field: Field): FieldProps {
  return {
    field,
    label: field.label,
    value: getKey(storedAttributes(node), id),
    onChange: (value, gesture) => edit(setAttribute(node.id, id, value), gesture),
  };
}

export interface InputProps<Port = InputPort> {
  readonly node: GraphNode;
  readonly id: string;
  readonly port: Port;
}

/** The value of an input that has no wire. Poses, triggers and strings have none. */
export function InputField({ node, id, port }: InputProps) {
  const { type, label } = port;
  if (type === "pose" || type === "motion" || type === "trigger" || type === "string") return null;
  const attribute = attributeBehind(node, portsOfNode(currentModel(), node).inputs, id);
  const stored = getKey(storedInputs(node), id);
  const scalar = typeof stored === "number" || typeof stored === "boolean";
  const literal = scalar && typeof emptyValue(type) !== "object" ? stored : asLiteral(type, stored);
  // A blend space with no coordinate may play the middle of its range, so showing 0 would be false.
  if (definitionOf(node)?.axes?.some(({ input }) => input === id)) {
    return (
      <NumberField
        label={label}
        value={literal === undefined ? undefined : Number(literal)}
        placeholder="None"
        onChange={(value, gesture) => edit(setInput(node.id, id, value), gesture)}
        onClear={() => edit(setInput(node.id, id, undefined))}
      />
    );
  }
  const field = attribute === undefined ? undefined : definitionOf(node)?.attributes[attribute];
  if (attribute === undefined || !field) {
    return (
      <LiteralField
        label={label}
        type={type}
        value={literal ?? port.default ?? emptyValue(type)}
        onChange={(value, gesture) => edit(setInput(node.id, id, value), gesture)}
      />
    );
  }
  // A file may hold a literal that hides the attribute. It is shown, and the first edit leaves one value.
  return (
    <FieldControl
      field={field}
      label={label}
      value={literal ?? getKey(storedAttributes(node), attribute)}
      onChange={(value, gesture) =>
        edit((model) => setAttribute(node.id, attribute, value)(setInput(node.id, id, undefined)(model)), gesture)
      }
    />
  );
}

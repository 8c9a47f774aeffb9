import { FOOT_LOCK } from "../document.ts";
import { ragdollFields } from "../fields/ragdoll-fields.ts";
import { documentFields, maskWeights, nodeFields } from "../document-fields.ts";
import { type Field, type Fields, variantFields } from "../fields/fields.ts";
import { limits } from "../limits.ts";
import { portsOf } from "../check/node-ports.ts";
import type { Catalog, NodeType } from "../node-type.ts";
import { type InputPort, isValueType, valueSizes } from "../ports.ts";

export type JsonSchema = Readonly<Record<string, unknown>>;

const wire = { type: "string", pattern: "^[^./]+\\." };

function vector(size: number): JsonSchema {
  return { type: "array", items: { type: "number" }, minItems: size, maxItems: size };
}

function closedObject(properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return { type: "object", properties, required, additionalProperties: false };
}

function shapeOf(field: Field): JsonSchema {
  switch (field.kind) {
    case "number":
      return { type: field.integer ? "integer" : "number", minimum: field.min, maximum: field.max };
    case "boolean":
      return { type: "boolean" };
    case "choice":
      return { enum: Object.keys(field.options) };
    case "text":
    case "reference":
      return { type: "string" };
    case "vector":
      return vector(field.default.length);
    case "mask":
      return { anyOf: [{ type: "string" }, shapeOf(maskWeights)] };
    case "list":
      return {
        type: "array",
        items: fieldSchema(field.item),
        ...(!field.isUnlimited && { maxItems: limits.listItems }),
      };
    case "record":
      return recordSchema(field.fields);
    case "map":
      return { type: "object", additionalProperties: fieldSchema(field.item) };
    case "either":
      return { anyOf: field.options.map(fieldSchema) };
    case "variant":
      return { anyOf: Object.keys(field.options).map((type) => recordSchema(variantFields(field, type)!)) };
    case "json":
      return {};
  }
}

function fieldSchema(field: Field): JsonSchema {
  const showsDefault = !field.required && typeof field.default !== "object" && field.default !== "";
  return {
    title: field.label,
    description: field.help,
    ...shapeOf(field),
    default: showsDefault ? field.default : undefined,
  };
}

function recordSchema(fields: Fields, overrides: Record<string, JsonSchema> = {}): JsonSchema {
  const properties = Object.entries(fields).map(([key, field]) => [key, overrides[key] ?? fieldSchema(field)] as const);
  return closedObject(
    Object.fromEntries(properties),
    Object.keys(fields).filter((key) => fields[key]?.required),
  );
}

function inputSchema({ type, label, help }: InputPort): JsonSchema {
  const forms: JsonSchema[] = [wire];
  if (isValueType(type)) forms.push(closedObject({ parameter: { type: "string" } }, ["parameter"]));
  if (type === "trigger") forms.push({ type: "boolean" }, { type: "array", items: wire });
  else if (isValueType(type) && valueSizes[type] > 1) forms.push(vector(valueSizes[type]));
  else if (isValueType(type) && type !== "string") forms.push({ type: "number" }, { type: "boolean" });
  return { title: label, description: help, anyOf: forms };
}

function nodeSchema(type: NodeType): JsonSchema {
  const inputs = Object.entries(portsOf(type, {}, {}).inputs).map(([id, port]) => [id, inputSchema(port)] as const);
  const children = {
    type: "object",
    propertyNames: { pattern: "^[^./]+$" },
    additionalProperties: { $ref: "#/$defs/node" },
  };
  const schema = recordSchema(nodeFields, {
    type: { const: type.type },
    disabled: type.canDisable ? fieldSchema(nodeFields.disabled) : { const: false },
    attributes: recordSchema(type.attributes),
    // A Reference, or a node with no input by default, may get some from its attributes.
    inputs:
      type.type === "reference" || (inputs.length === 0 && Object.keys(type.attributes).length > 0)
        ? { type: "object" }
        : closedObject(Object.fromEntries(inputs)),
    ...(type.container === "state-machine"
      ? {}
      : { entry: { const: "" }, transitions: { type: "array", maxItems: 0 } }),
    nodes: type.container ? children : closedObject({}),
  });
  return { title: type.name, description: type.help, ...schema };
}

/** The JSON Schema (draft 2020-12) of a graph file. It checks shapes; only `compile` checks names and wires. */
export function documentSchema(catalog: Catalog): JsonSchema {
  const types = [...catalog.values()];
  const oneOf = (some: NodeType[]) => ({ anyOf: some.map(({ type }) => ({ $ref: `#/$defs/${type}` })) });
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "AnimGraph document",
    ...recordSchema(documentFields, {
      ragdoll: { ...fieldSchema(documentFields.ragdoll), ...recordSchema(ragdollFields) },
      footLock: { ...fieldSchema(documentFields.footLock), ...recordSchema(catalog.get(FOOT_LOCK)?.attributes ?? {}) },
      root: oneOf(types.filter((type) => type.container)),
    }),
    $defs: { node: oneOf(types), ...Object.fromEntries(types.map((type) => [type.type, nodeSchema(type)])) },
  };
  // The round trip drops the keys that were left undefined.
  return JSON.parse(JSON.stringify(schema)) as JsonSchema;
}

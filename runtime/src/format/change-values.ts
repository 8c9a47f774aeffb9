// Maps the values of an unchecked document by their fields, to follow a rename for example.
import { isObject, own } from "./document.ts";
import { nodeFields } from "./document-fields.ts";
import type { Field, Fields, ReferenceField } from "./fields/fields.ts";
import { asObject, getKey, type JsonObject, withKey } from "./json.ts";

/** A kind of thing that a document refers to by name. */
export type Target = ReferenceField["to"] | "mask";
/** Undefined takes the name out, of a list too. */
export type Replace = (name: string) => unknown;

/** The option of an `either` field that a value is written in. They differ by JSON type. */
export function optionFor(options: readonly Field[], value: unknown): Field | undefined {
  return options.find(({ kind }) => {
    if (kind === "number" || kind === "boolean") return typeof value === kind;
    if (kind === "list" || kind === "vector") return Array.isArray(value);
    if (kind === "record" || kind === "map") return isObject(value);
    return typeof value === "string";
  });
}

/** Gives a value's replacement. It meets only values that hold no further fields. */
export type Change = (field: Field, value: unknown) => unknown;

function changeIn(field: Field, value: unknown, change: Change): unknown {
  if (field.kind === "list" && Array.isArray(value))
    return value.map((item) => changeIn(field.item, item, change)).filter((item) => item !== undefined);
  if (field.kind === "record" && isObject(value)) return changeValues(field.fields, value, change);
  if (field.kind === "variant" && isObject(value)) {
    const record = typeof value.type === "string" ? own(field.options, value.type) : undefined;
    return record ? changeIn(record, value, change) : value;
  }
  if (field.kind === "map" && isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, changeIn(field.item, item, change)]));
  }
  const option = field.kind === "either" ? optionFor(field.options, value) : undefined;
  return option ? changeIn(option, value, change) : change(field, value);
}

/** Maps values at any depth. Returns the same object if none changes. */
export function changeValues(fields: Fields, values: unknown, change: Change): JsonObject {
  let result = asObject(values);
  for (const id of Object.keys(fields)) {
    const before = getKey(values, id);
    const after = changeIn(fields[id]!, before, change);
    if (after !== before) result = withKey(result, id, after);
  }
  return result;
}

/** The change that replaces each name of one kind of thing. */
export function renaming(to: Target, replace: Replace): Change {
  return (field, value) => {
    const target = field.kind === "reference" ? field.to : field.kind;
    return target === to && typeof value === "string" && value !== "" ? replace(value) : value;
  };
}

/** Maps the values that one node holds: in its attributes, its actions and, for a machine, its entry and transitions. */
export function changeNodeValues(node: unknown, attributes: Fields, change: Change): JsonObject {
  const { actions, entry, transitions } = nodeFields;
  const before = asObject(getKey(node, "attributes"));
  const after = changeValues(attributes, before, change);
  return changeValues(
    { actions, entry, transitions },
    after === before ? node : withKey(node, "attributes", after),
    change,
  );
}

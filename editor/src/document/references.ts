import type { Field, Fields, ReferenceField } from "@animgraph/runtime/authoring";
import { asObject, getKey, isObject, type JsonObject, withKey } from "./json.ts";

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

function replaceIn(field: Field, value: unknown, to: Target, replace: Replace): unknown {
  const target = field.kind === "reference" ? field.to : field.kind;
  if (target === to && typeof value === "string" && value !== "") return replace(value);
  if (field.kind === "list" && Array.isArray(value))
    return value.map((item) => replaceIn(field.item, item, to, replace)).filter((item) => item !== undefined);
  if (field.kind === "record" && isObject(value)) return replaceReferences(field.fields, value, to, replace);
  if (field.kind === "variant" && isObject(value)) {
    const record = Object.entries(field.options).find(([type]) => type === value.type)?.[1];
    return record ? replaceIn(record, value, to, replace) : value;
  }
  if (field.kind === "map" && isObject(value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, replaceIn(field.item, item, to, replace)]),
    );
  }
  const option = field.kind === "either" ? optionFor(field.options, value) : undefined;
  return option ? replaceIn(option, value, to, replace) : value;
}

/** Maps every name of one kind of thing in some values. Returns the same object if no name changes. */
export function replaceReferences(fields: Fields, values: unknown, to: Target, replace: Replace): JsonObject {
  return Object.entries(fields).reduce(
    (result, [id, field]) => withKey(result, id, replaceIn(field, getKey(values, id), to, replace)),
    asObject(values),
  );
}

export function referencesIn(fields: Fields, values: unknown, to: Target): string[] {
  const names: string[] = [];
  replaceReferences(fields, values, to, (name) => {
    names.push(name);
    return name;
  });
  return names;
}

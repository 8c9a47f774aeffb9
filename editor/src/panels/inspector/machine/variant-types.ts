import type { Field, Fields } from "@animgraph/runtime/authoring";

/** The fields of one type of a variant; none for a type that it does not have. */
export function fieldsOfType(variant: Field, type: unknown): Fields {
  const options = variant.kind === "variant" ? Object.entries(variant.options) : [];
  return options.find(([id]) => id === type)?.[1].fields ?? {};
}
